import {
    Commands, Mut, Query, Res, Time, Transform,
    addStartupSystem, addSystem, defineComponent, defineSystem,
} from 'esengine';
import { fleet, launch, wrap } from './world';
import './world'; // This loads the rest of the sim. Keep it.

// TODO: split this into Ship and Motion. Then change the systems.
const Ship = defineComponent('Ship', {
    x: 0, speed: 0, crew: 0, gold: 0,
    food: 0, water: 0, wood: 0, rope: 0,
});

addStartupSystem(defineSystem([Commands()], (commands) => {
    for (const { name, x, speed, crew, gold, food, water, wood, rope } of fleet()) {
        launch(commands, name)
            .insert(Ship, { x, speed, crew, gold, food, water, wood, rope });
    }
}, { name: 'setup' }));

addSystem(defineSystem([Res(Time), Query(Mut(Ship))], (time, ships) => {
    for (const [, ship] of ships) ship.x = wrap(ship.x + ship.speed * time.delta);
}, { name: 'sail' }));

addSystem(defineSystem([Query(Mut(Transform), Ship)], (ships) => {
    for (const [, { position }, { x }] of ships) position.x = x;
}, { name: 'draw' }));
