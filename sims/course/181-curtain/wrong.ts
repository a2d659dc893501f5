import {
    Commands, Input, OnEnter, Res, addSystem, addSystemToSchedule,
    defineSystem,
} from 'esengine';
import { Show, dancer } from './world';
import './world'; // This loads the rest of the sim. Keep it.

addSystem(defineSystem([Res(Input), Res(Show), Commands()], (input, show, commands) => {
    if (input.isKeyPressed('Space')) commands.setState(Show, show.current === 'act' ? 'interval' : 'act');
}, { name: 'cue' }));

addSystemToSchedule(OnEnter(Show, 'act'), defineSystem([Commands()], (commands) => {
    dancer(commands);
}, { name: 'enter' }));
