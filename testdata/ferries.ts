// Three ferries should each keep to their lane. One system has a bug: docs/sandbox.md hunts it down.
import {
    Commands, Mut, Query, Res, Sprite, Time, Transform,
    addStartupSystem, addSystem, defineComponent, defineSystem,
} from 'esengine';

const Engine = defineComponent('Engine', { speed: 0 });

addStartupSystem(defineSystem([Commands()], (commands) => {
    for (const [name, lane, speed] of [['Swift', 300, 240], ['Steady', 0, 60], ['Slow', -300, 30]] as const) {
        commands.spawn(name)
            .insert(Transform, { position: { x: 0, y: lane, z: 0 } })
            .insert(Sprite, { glyph: '▶' })
            .insert(Engine, { speed });
    }
}, { name: 'launch' }));

addSystem(defineSystem([Query(Mut(Transform), Engine), Res(Time)], (ferries, time) => {
    for (const [, { position }, engine] of ferries) position.x += engine.speed * time.delta;
}, { name: 'sail' }));

addSystem(defineSystem([Query(Mut(Transform), Engine)], (ferries) => {
    for (const [, { position }] of ferries) {
        if (position.x < 500) continue;
        position.x = -position.x;
        position.y = -position.y;
    }
}, { name: 'wrap' }), { runAfter: ['sail'] });
