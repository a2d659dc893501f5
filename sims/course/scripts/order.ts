import {
    Commands, Mut, Query, Res, Sprite, Time, Transform,
    addStartupSystem, addSystem, defineSystem, defineTag,
} from 'esengine';
import { PINK, SAND, YELLOW, actor, stage, wrap } from './scenery';

const POSES = ['\\o/\n/ \\', '_o/\n/ >', '\\o_\n< \\'];

const Dances = defineTag('Dances');
const Shines = defineTag('Shines');

const setup = defineSystem([Commands()], (commands) => {
    actor(commands, 'Dancer', POSES[0], PINK, -120, -30).insert(Dances);
    actor(commands, 'Lamp', ' ▄█▄ \n/ │ \\', YELLOW, -120, 30).insert(Shines);
    stage(commands, SAND);
}, { name: 'setup' });

const lamps = Query(Mut(Transform), Shines), dancers = Query(Transform, Dances);

const aim = defineSystem([lamps, dancers], (lamps, dancers) => {
    for (const [, lamp] of lamps)
        for (const [, { position }] of dancers) lamp.position.x = position.x;
}, { name: 'aim' });

const dance = defineSystem([Res(Time), Query(Mut(Transform), Dances)], (time, dancers) => {
    for (const [, { position }] of dancers) position.x = wrap(position.x + 200 * time.delta);
}, { name: 'dance' });

const pose = defineSystem([Res(Time), Query(Mut(Sprite), Dances)], (time, dancers) => {
    for (const [, sprite] of dancers) sprite.glyph = POSES[time.frameCount % POSES.length];
}, { name: 'pose', runAfter: ['dance'] });

addStartupSystem(setup);
addSystem(aim);
addSystem(dance);
addSystem(pose);
