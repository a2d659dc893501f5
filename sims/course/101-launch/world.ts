import {
    Commands, Mut, Query, Res, Schedule, Sprite, Time, Transform,
    addSystemToSchedule, defineComponent, defineSystem, defineTag,
} from 'esengine';
import { BLUE, BROWN, GRASS, GREY, ORANGE, PINK, RED, WHITE, YELLOW, between, sign, stage, thing } from './scenery';

export const Launcher = defineTag('Launcher');
export const Rocket = defineTag('Rocket');

const Spark = defineComponent('Spark', { x: 0, y: 0, life: 0.9 });

stage(GRASS, [['▐▌▟▙▐█▌▄▐▌', GREY, 0, -36], ['·', WHITE, -200, 40], ['·', WHITE, 190, 30]], (commands) => {
    thing(commands, 'Left', '╚╩╝', BROWN, -120, -36).insert(Launcher);
    thing(commands, 'Right', '╚╩╝', BROWN, 120, -36).insert(Launcher);
});

sign(() => 'Space launches');

addSystemToSchedule(Schedule.Last, defineSystem([Res(Time), Commands(), Query(Mut(Transform), Rocket)], (time, commands, rockets) => {
    for (const [rocket, { position }] of rockets) {
        commands.entity(rocket).insert(Sprite, { glyph: '▲', color: ORANGE });
        position.y += 110 * time.delta;
        if (position.y < 25) continue;
        commands.despawn(rocket);
        const tint = [RED, YELLOW, PINK, BLUE][Math.floor(between(0, 4))];
        for (let angle = 0; angle < 6.2; angle += 0.4)
            thing(commands, 'Spark', '*', tint, position.x, position.y).insert(Spark, { x: 90 * Math.cos(angle), y: 45 * Math.sin(angle) });
    }
}, { name: 'soar' }));

addSystemToSchedule(Schedule.Last, defineSystem([Res(Time), Commands(), Query(Mut(Transform), Mut(Spark))], (time, commands, sparks) => {
    for (const [entity, { position }, spark] of sparks) {
        position.x += spark.x * time.delta;
        position.y += spark.y * time.delta;
        spark.life -= time.delta;
        if (spark.life < 0) commands.despawn(entity);
    }
}, { name: 'scatter' }));
