import {
    Commands, Input, Query, Res, Transform, addSystem, defineSystem,
} from 'esengine';
import { Launcher, Rocket } from './world';
import './world'; // This loads the rest of the sim. Keep it.

// TODO: add a system that launches the rockets.
