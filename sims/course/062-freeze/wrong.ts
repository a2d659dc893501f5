import { Commands, Query, addSystem, defineSystem } from 'esengine';
import { Frozen, Skater, Warmth } from './world';
import './world'; // This loads the rest of the sim. Keep it.

addSystem(defineSystem([Commands(), Query(Warmth).with(Skater)], (commands, skaters) => {
    for (const [skater, warmth] of skaters) {
        if (warmth.value <= 0) commands.entity(skater).insert(Frozen);
        else commands.entity(skater).remove(Frozen);
    }
}, { name: 'freeze' }));
