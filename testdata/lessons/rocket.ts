import {
    Commands, Mut, Query, Sprite, Transform,
    addStartupSystem, addSystem, defineSystem, defineTag,
} from 'esengine';

const Fuel = defineTag('Fuel');

addStartupSystem(defineSystem([Commands()], (commands) => {
    commands.spawn('Rocket').insert(Transform).insert(Sprite, { glyph: '▲' });
}));

addSystem(defineSystem([Query(Mut(Transform), Fuel)], (rockets) => {
    for (const [, { position }] of rockets) position.y += 10;
}, { name: 'climb' }));
