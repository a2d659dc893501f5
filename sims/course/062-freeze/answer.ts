import { Commands, Query, addSystem, defineSystem } from 'esengine';
import { Frozen, Skater, Warmth } from './world';
import './world'; // This loads the rest of the sim. Keep it.

addSystem(defineSystem([Commands(), Query(Warmth).with(Skater).without(Frozen)], (commands, skaters) => {
    for (const [skater, warmth] of skaters) if (warmth.value <= 0) commands.entity(skater).insert(Frozen);
}, { name: 'freeze' }));

addSystem(defineSystem([Commands(), Query(Warmth).with(Frozen)], (commands, frozen) => {
    for (const [skater, warmth] of frozen) if (warmth.value >= 100) commands.entity(skater).remove(Frozen);
}, { name: 'thaw' }));
