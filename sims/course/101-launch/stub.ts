import {
    Commands, Input, Query, Res, Transform, addSystem, defineSystem,
} from 'esengine';
import { Launcher, Rocket } from './world';
import './world'; // This sets the scene.

// TODO: add a system that launches the rockets.
