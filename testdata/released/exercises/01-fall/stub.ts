import {
    Commands, Mut, Query, Res, Sprite, Time, Transform,
    addStartupSystem, addSystem, defineSystem, defineTag,
} from 'esengine';

const Falls = defineTag('Falls');

addStartupSystem(defineSystem([Commands()], (commands) => {
    commands.spawn('Apple').insert(Transform).insert(Sprite, { glyph: '●' }).insert(Falls);
}, { name: 'setup' }));

addSystem(defineSystem([Res(Time), Query(Mut(Transform), Falls)], (time, things) => {
    for (const [, transform] of things) {
        // TODO: move it down.
    }
}, { name: 'fall' }));
