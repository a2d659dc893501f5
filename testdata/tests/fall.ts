// The apple falls by frames, which is right only at 60 of them a second.

import { Commands, Input, Mut, Query, Res, Transform, addStartupSystem, addSystem, defineSystem } from 'esengine';

addStartupSystem(defineSystem([Commands()], (commands) => { commands.spawn('Apple').insert(Transform); }));

addSystem(defineSystem([Res(Input), Query(Mut(Transform))], (input, apples) => {
    for (const [, { position }] of apples) position.y = input.isKeyPressed('Space') ? 0 : position.y - 1;
}, { name: 'fall' }));
