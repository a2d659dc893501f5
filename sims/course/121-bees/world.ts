import {
    Commands, INVALID_ENTITY, Query, Res, Schedule, Time,
    addSystemToSchedule, defineComponent, defineSystem, defineTag,
    type Color, type CommandsInstance, type Vec2,
} from 'esengine';
import { GRASS, ORANGE, PINK, RED, WHITE, YELLOW, between, stage, thing } from './scenery';

export const Flower = defineTag('Flower');
export const Bee = defineComponent('Bee', { flower: INVALID_ENTITY });

const plant = (commands: CommandsInstance, name: string, tint: Color, x: number) =>
    thing(commands, name, '(@)\n\\|/', tint, x, -25).insert(Flower).id();

stage(GRASS, [['\\│/\n─O─', YELLOW, 210, 40]], (commands) => {
    thing(commands, 'Buzz', '-8)', YELLOW, -200, 30).insert(Bee, { flower: plant(commands, 'Daisy', WHITE, -40) });
    thing(commands, 'Hum', '(8-', ORANGE, 200, 10).insert(Bee, { flower: plant(commands, 'Poppy', RED, 60) });
});

// Every two seconds somebody picks a flower, and another comes up.
addSystemToSchedule(Schedule.Last, defineSystem([Res(Time), Commands(), Query(Flower)], (time, commands, flowers) => {
    if (time.frameCount % 120 !== 0) return;
    const all = flowers.toArray();
    if (all.length > 0) commands.despawn(all[Math.floor(between(0, all.length))][0]);
    plant(commands, 'Tulip', PINK, between(-210, 210));
}, { name: 'pick' }));

/** Moves a position towards a point above another, for that many seconds. */
export function flyTowards(position: Vec2, goal: Readonly<Vec2>, seconds: number): void {
    position.x += (goal.x - position.x) * Math.min(1, 2 * seconds);
    position.y += (goal.y + 30 - position.y) * Math.min(1, 2 * seconds);
}
