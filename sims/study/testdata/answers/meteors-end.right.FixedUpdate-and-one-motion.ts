import {
    Camera, Commands, Input, Mut, OnExit, Query, Res, ResMut, Schedule, Sprite, Text, Time, Transform,
    addStartupSystem, addSystem, addSystemToSchedule, defineResource, defineState, defineSystem, defineTag,
    every, inState,
} from 'esengine';

const Pilot = defineTag('Pilot'), Rock = defineTag('Rock'), Shot = defineTag('Shot');
const Score = defineResource({ points: 0 }, 'Score');
const Game = defineState('Game', ['playing', 'over']);
const playing = { runIf: inState(Game, 'playing') };

type Point = { x: number; y: number };
const near = (a: Point, b: Point) => (a.x - b.x) ** 2 + (a.y - b.y) ** 2 <= 15 ** 2;

addStartupSystem(defineSystem([Commands()], (c) => {
    c.spawn('Ship').insert(Sprite, { glyph: 'A' }).insert(Transform, { position: { x: 0, y: -50 } }).insert(Pilot);
    c.spawn().insert(Camera, { orthoSize: 60 }).insert(Transform);
    c.spawn().insert(Text).insert(Transform);
}));

// It refuses a step over the edge.
addSystemToSchedule(Schedule.FixedUpdate, defineSystem([Res(Time), Res(Input), Query(Mut(Transform), Pilot)], (time, input, ships) => {
    const { position } = ships.single()![1], step = 150 * time.delta;
    if (input.isKeyDown('ArrowLeft') && position.x - step >= -200) position.x -= step;
    else if (input.isKeyDown('ArrowRight') && position.x + step <= 200) position.x += step;
}));

addSystemToSchedule(Schedule.FixedUpdate, defineSystem([Commands()], (c) => {
    c.spawn().insert(Rock).insert(Sprite).insert(Transform, { position: { x: 200 - Math.floor(Math.random() * 401), y: 60 } });
}, { runIf: [playing.runIf, every(1)] }));

for (const [tag, speed] of [[Rock, -30], [Shot, 120]] as const) {
    addSystemToSchedule(Schedule.FixedUpdate, defineSystem([Res(Time), Query(Mut(Transform)).with(tag), Commands()], (time, rows, c) => {
        rows.forEach((entity, { position }) => {
            if (position.y * Math.sign(speed) > 70) c.despawn(entity);
            position.y += speed * time.delta;
        });
    }, playing));
}

addSystem(defineSystem([Res(Input), Query(Transform, Pilot), Commands()], (input, ships, c) => {
    const { x, y } = ships.single()![1].position;
    if (input.isKeyPressed('Space')) c.spawn().insert(Shot).insert(Sprite).insert(Transform, { position: { x, y: y + 5 } });
}));

addSystemToSchedule(Schedule.PostUpdate, defineSystem(
    [Query(Transform, Rock), Query(Transform, Shot), Query(Transform, Pilot), Query(Mut(Text)), ResMut(Score), Commands()],
    (rocks, shots, ships, texts, score, c) => {
        const spent = new Set<number>();
        for (const [rock, { position }] of rocks) {
            const hit = shots.toArray().find(([shot, at]) => !spent.has(shot) && near(at.position, position));
            if (hit) {
                spent.add(hit[0]);
                c.despawn(rock).despawn(hit[0]);
                score.get().points += 1;
            } else if (near(ships.single()![1].position, position)) c.setState(Game, 'over');
        }
        texts.single()![1].content = String(score.get().points);
    },
    playing,
));

addSystem(defineSystem([Res(Input), Res(Game), Commands()], (input, game, c) => {
    if (game.current === 'over' && input.isKeyDown('Enter')) c.setState(Game, 'playing');
}));

addSystemToSchedule(OnExit(Game, 'over'), defineSystem([Query(Rock), ResMut(Score), Commands()], (rocks, score, c) => {
    rocks.forEach((rock) => c.despawn(rock));
    score.set({ points: 0 });
}));
