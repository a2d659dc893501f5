import {
    Commands, GetWorld, OnRemove, Transform, Trigger, addObserver,
    defineSystem,
} from 'esengine';
import { Pinata, spill } from './world';
import './world'; // This loads the rest of the sim. Keep it.

addObserver(OnRemove(Pinata), defineSystem([Trigger(), GetWorld(), Commands()], (trigger, world, commands) => {
    spill(commands, world.get(trigger.entity, Transform).position, world.get(trigger.entity, Pinata).sweets);
}, { name: 'spill' }));
