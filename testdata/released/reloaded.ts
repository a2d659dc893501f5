// Was saved with another speed while it ran, so its recording has a reload. It has a Local, a timer and module variables.
import { Commands, Local, Mut, Query, Res, TimerRes, Transform, addStartupSystem, addSystem, defineSystem } from 'esengine';

const SPEED = 3;
const laps = new Map<number, number>();
let rings = 0;

addStartupSystem(defineSystem([Commands(), Res(TimerRes)], (commands, timers) => {
    commands.spawn('Snail').insert(Transform);
    timers.interval(0.25, () => console.log('ring', ++rings));
}));

addSystem(defineSystem([Query(Mut(Transform)), Local(0)], (snails, turns) => {
    turns.set(turns.get() + 1);
    for (const [snail, { position }] of snails) {
        position.x += SPEED;
        laps.set(snail, Math.floor(position.x / 50));
    }
}, { name: 'crawl' }));
