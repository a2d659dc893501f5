import { Commands, Query, addSystem, defineSystem } from 'esengine';
import { Frozen, Skater, Warmth } from './world';
import './world'; // This sets the scene.

addSystem(defineSystem([Commands(), Query(Warmth).with(Skater).without(Frozen), Query(Warmth).with(Skater).with(Frozen)], (commands, skating, frozen) => {
    for (const [entity, warmth] of skating) {
        if (warmth.value <= 0) {
            commands.entity(entity).insert(Frozen)
        }
    }
    for (const [entity, warmth] of frozen) {
        if (warmth.value == 100 or warmth.value > 100) {
            commands.entity(entity).remove(Frozen)
        }
    }
}))
