// Another system does the work of sail.
import {
    Commands, Mut, Query, Res, Time, Transform,
    addStartupSystem, addSystem, defineComponent, defineSystem,
} from 'esengine';
import { fleet, launch, wrap } from './world';
import './world'; // This loads the rest of the sim. Keep it.

const Motion = defineComponent('Motion', { x: 0, speed: 0 });
const Ship = defineComponent('Ship', {
    crew: 0, gold: 0, food: 0, water: 0, wood: 0, rope: 0,
});

addStartupSystem(defineSystem([Commands()], (commands) => {
    for (const { name, x, speed, crew, gold, food, water, wood, rope } of fleet()) {
        launch(commands, name)
            .insert(Motion, { x, speed })
            .insert(Ship, { crew, gold, food, water, wood, rope });
    }
}, { name: 'setup' }));

addSystem(defineSystem([Res(Time), Query(Mut(Motion))], (time, ships) => {
    for (const [, motion] of ships) motion.x = wrap(motion.x + motion.speed * time.delta);
}, { name: 'row' }));

addSystem(defineSystem([Query(Motion)], () => {}, { name: 'sail' }));

addSystem(defineSystem([Query(Mut(Transform), Motion)], (ships) => {
    for (const [, { position }, { x }] of ships) position.x = x;
}, { name: 'draw' }));
