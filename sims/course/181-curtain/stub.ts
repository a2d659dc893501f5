import {
    Commands, Input, OnEnter, Res, addSystem, addSystemToSchedule,
    defineSystem,
} from 'esengine';
import { Show, dancer } from './world';
import './world'; // This loads the rest of the sim. Keep it.

// TODO: add a system that changes the state when Space is pressed.

// TODO: add a system that spawns a dancer when an act begins.
