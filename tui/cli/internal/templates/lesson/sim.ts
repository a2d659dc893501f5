import {
    Commands, Mut, Query, Res, Sprite, Time, Transform,
    addStartupSystem, addSystem, defineComponent, defineSystem,
} from 'esengine';

const Spins = defineComponent('Spins', { turns: 8 });

addStartupSystem(defineSystem([Commands()], (commands) => {
    commands.spawn('Mill').insert(Transform, { position: { x: -100 } }).insert(Sprite, { glyph: '|' }).insert(Spins);
    commands.spawn('Tower').insert(Transform, { position: { x: 100 } }).insert(Sprite, { glyph: '|' });
}, { name: 'setup' }));

addSystem(defineSystem([Res(Time), Query(Mut(Sprite), Spins)], (time, all) => {
    for (const [, sprite, spins] of all)
        sprite.glyph = '|/-\\'[Math.floor(time.elapsed * spins.turns) % 4];
}, { name: 'spin' }));
