// The cannon of key-press.ts, with two more ways to fire it.

import { Commands, Input, Res, Schedule, addSystemToSchedule, defineSystem, defineTag, type CommandsInstance } from 'esengine';
import './key-press';
import { YELLOW, actor } from './scenery';

const Shot = defineTag('Shot');

const shoot = (commands: CommandsInstance) => actor(commands, 'Shot', '●', YELLOW, -95, -20).insert(Shot);

const fireFast = defineSystem([Res(Input), Commands()], (input, commands) => {
    if (input.isKeyDown('Space')) shoot(commands);
}, { name: 'fireFast', runBefore: ['fly'] });

const fireSure = defineSystem([Res(Input), Commands()], (input, commands) => {
    if (input.isKeyPressed('Space') || input.isKeyDown('Space')) shoot(commands);
}, { name: 'fireSure', runBefore: ['fly'] });

addSystemToSchedule(Schedule.FixedUpdate, fireFast);
addSystemToSchedule(Schedule.FixedUpdate, fireSure);
