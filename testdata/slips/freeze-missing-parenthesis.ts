import { Commands, Query, addSystem, defineSystem } from 'esengine';
import { Frozen, Skater, Warmth } from './world';
import './world'; // This sets the scene.

addSystem(defineSystem([Commands(), Query(Warmth).with(Skater).without(Frozen)], (commands, skaters) => {
    for (const [penguin, warmth] of skaters) {
        if (warmth.value <= 0) {
            commands.entity(penguin).insert(Frozen);
        }
    }
});

addSystem(defineSystem([Commands(), Query(Warmth).with(Skater).with(Frozen)], (commands, skaters) => {
    for (const [penguin, warmth] of skaters) {
        if (warmth.value >= 100) {
            commands.entity(penguin).remove(Frozen);
        }
    }
}));
