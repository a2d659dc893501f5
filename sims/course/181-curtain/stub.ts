import {
    Commands, Input, OnEnter, Res, addSystem, addSystemToSchedule,
    defineSystem,
} from 'esengine';
import { Show, dancer } from './world';
import './world'; // This sets the scene.

// TODO: add a system that changes the state when Space is pressed.

// TODO: add a system that brings on a dancer as an act begins.
