import {
    Commands, Mut, Query, Res, Time, Transform,
    addStartupSystem, addSystem, defineComponent, defineSystem, defineTag,
    type CommandsInstance, type TimeData,
} from 'esengine';
import { BLUE, SAND, WHITE, actor, stage } from './scenery';

const Tank = defineComponent('Tank', { water: 0 });
const Cup = defineTag('Cup');

const due = (time: TimeData) => time.frameCount % 30 === 1;
const spawnCup = (commands: CommandsInstance) => actor(commands, 'Cup', 'c[_]', WHITE, -80, -40).insert(Cup);

const setup = defineSystem([Commands()], (commands) => {
    actor(commands, 'Kettle', ' _┴_  \n(___)/', BLUE, -135, -30).insert(Tank);
    stage(commands, SAND);
}, { name: 'setup' });

const brew = defineSystem([Res(Time), Commands(), Query(Tank)],
    (time, commands, kettles) => {
        if (due(time)) spawnCup(commands);
        for (const [, tank] of kettles)
            if (tank.water <= 0) throw new Error('the kettle is dry');
    }, { name: 'brew' });

const serve = defineSystem([Res(Time), Commands(), Query(Mut(Transform), Cup)], (time, commands, cups) => {
    for (const [cup, { position }] of cups) {
        position.x += 120 * time.delta;
        if (position.x > 200) commands.despawn(cup);
    }
}, { name: 'serve' });

addStartupSystem(setup);
addSystem(brew);
addSystem(serve);
