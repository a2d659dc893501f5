import { Camera, Commands, Sprite, Transform, addSystem, color, defineSystem } from 'esengine';

addSystem(defineSystem([Commands()], (commands) => {
    commands.spawn('Camera').insert(Transform).insert(Camera, { orthoSize: 60 });
    commands.spawn('Ship').insert(Transform, { position: { y: -50 } }).insert(Sprite, { glyph: '/▲\\', color: color(0.4, 0.8, 1) });
}, { name: 'setup' }));
