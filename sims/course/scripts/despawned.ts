import {
    Commands, GetWorld, INVALID_ENTITY, Mut, Query, Res, Time, Transform,
    addStartupSystem, addSystem, defineComponent, defineSystem, defineTag,
    type CommandsInstance,
} from 'esengine';
import { GRASS, GREY, ORANGE, SAND, YELLOW, actor, stage } from './scenery';

const Prey = defineTag('Prey');
const Hunter = defineComponent('Hunter', { target: INVALID_ENTITY });

const cats = Query(Mut(Transform), Hunter);

const spawnMouse = (commands: CommandsInstance, x: number) => actor(commands, 'Mouse', '~(_°>', GREY, x, -40).insert(Prey);

const setup = defineSystem([Commands()], (commands) => {
    const cat = actor(commands, 'Cat', ' /\\_/\\\n( o.o)', ORANGE, -20, -30);
    cat.insert(Hunter, { target: spawnMouse(commands, 120).id() });
    stage(commands, GRASS, ['{O,O}\n/)_) ', SAND, 0, 35], ['(', YELLOW, 150, 45]);
}, { name: 'setup' });

const retarget = defineSystem([GetWorld(), Query(Mut(Hunter)), Query(Prey)], (world, hunters, mice) => {
    for (const [, hunter] of hunters)
        if (!world.valid(hunter.target)) hunter.target = mice.single()?.[0] ?? INVALID_ENTITY;
}, { name: 'retarget' });

// The owl takes the mouse once a second, and another comes out on the far side.
const swoop = defineSystem([Res(Time), Commands(), Query(Transform, Prey)], (time, commands, mice) => {
    if (time.frameCount % 60 !== 2) return;
    for (const [mouse, { position }] of mice) {
        commands.despawn(mouse);
        spawnMouse(commands, -position.x);
    }
}, { name: 'swoop' });

const chase = defineSystem([GetWorld(), cats], (world, cats) => {
    for (const [, { position }, hunter] of cats) {
        const mouse = world.get(hunter.target, Transform);
        position.x += Math.sign(mouse.position.x - position.x) * 2;
    }
}, { name: 'chase' });

addStartupSystem(setup);
addSystem(retarget);
addSystem(swoop);
addSystem(chase);
