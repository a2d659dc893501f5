import {
    Commands, Input, Mut, OnEnter, Query, Res, Time, Transform,
    addStartupSystem, addSystem, addSystemToSchedule, defineState, defineSystem, defineTag, inState,
} from 'esengine';
import { GREEN, RED, SEA, YELLOW, actor, sign, stage, wrap } from './scenery';

const Game = defineState('Game', ['menu', 'playing', 'over']);

const Swims = defineTag('Swims');

const setup = defineSystem([Commands()], (commands) => stage(commands, SEA), { name: 'setup' });

const showMenu = defineSystem([Commands()], (commands) => {
    sign(commands, 'Title', 'DUCK RACE: press Space', 0, 20).despawnOnExit(Game, 'menu');
}, { name: 'showMenu' });

const begin = defineSystem([Res(Input), Commands()], (input, commands) => {
    if (input.isKeyPressed('Space')) commands.setState(Game, 'playing');
}, { name: 'begin', runIf: inState(Game, 'menu') });

const startRace = defineSystem([Commands()], (commands) => {
    actor(commands, 'Duck', '__(o>', YELLOW, -150, -35)
        .insert(Swims).despawnOnExit(Game, 'playing');
    actor(commands, 'Frog', '@..@', GREEN, -90, -35).insert(Swims);
}, { name: 'startRace' });

const swim = defineSystem([Res(Time), Query(Mut(Transform), Swims)], (time, racers) => {
    for (const [, { position }] of racers) position.x = wrap(position.x + 90 * time.delta);
}, { name: 'swim', runIf: inState(Game, 'playing') });

const showEnd = defineSystem([Commands()], (commands) => {
    actor(commands, 'Ending', 'GAME OVER', RED, 0, 20).despawnOnExit(Game, 'over');
}, { name: 'showEnd' });

addStartupSystem(setup);
addSystemToSchedule(OnEnter(Game, 'menu'), showMenu);
addSystemToSchedule(OnEnter(Game, 'playing'), startRace);
addSystemToSchedule(OnEnter(Game, 'over'), showEnd);
addSystem(begin);
addSystem(swim);
