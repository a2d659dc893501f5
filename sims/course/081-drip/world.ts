import {
    Added, Commands, Mut, Query, Res, ResMut, Schedule, Time, Transform,
    addSystemToSchedule, defineComponent, defineResource, defineSystem,
    defineTag, type CommandsInstance,
} from 'esengine';
import { BLUE, RED, STONE, WHITE, sign, stage, thing } from './scenery';

/** It should drip once in `every` seconds. `waited` is yours to count in. */
export const Tap = defineComponent('Tap', { every: 0.5, waited: 0 });

const Drop = defineTag('Drop');
const Bucket = defineResource({ drops: 0 }, 'Bucket');

/** Lets one drop fall from a tap. */
export function drip(commands: CommandsInstance, tap: { position: { x: number } }): void {
    thing(commands, 'Drop', '●', BLUE, tap.position.x + 8, 15).insert(Drop);
}

stage(STONE, [['\\___/', WHITE, -92, -38], ['\\___/', WHITE, 108, -38]], (commands) => {
    thing(commands, 'Hot', '═╦═╗', RED, -100, 32).insert(Tap, { every: 0.25 });
    thing(commands, 'Cold', '═╦═╗', BLUE, 100, 32).insert(Tap);
});

let drops = 0;

addSystemToSchedule(Schedule.Last, defineSystem(
    [Res(Time), Commands(), ResMut(Bucket), Query(Added(Drop)), Query(Mut(Transform), Drop)],
    (time, commands, bucket, fresh, falling) => {
        drops = bucket.get().drops += fresh.count();
        for (const [drop, { position }] of falling) {
            position.y -= 70 * time.delta;
            if (position.y < -38) commands.despawn(drop);
        }
    },
    { name: 'fall' },
));

sign(() => `${drops} drops`);
