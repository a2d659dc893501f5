import {
    Commands, Input, Query, Res, Transform, addSystem, defineSystem,
} from 'esengine';
import { Launcher, Rocket } from './world';
import './world'; // This loads the rest of the sim. Keep it.

addSystem(defineSystem([Res(Input), Commands(), Query(Transform, Launcher)], (input, commands, launchers) => {
    if (!input.isKeyPressed('Space')) return;
    for (const [, { position: { x, y } }] of launchers)
        commands.spawn().insert(Transform, { position: { x, y } }).insert(Rocket);
}, { name: 'launch' }));
