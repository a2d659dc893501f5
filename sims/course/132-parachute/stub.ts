import {
    Mut, Optional, Query, Res, Time, Transform, addSystem, defineSystem,
} from 'esengine';
import { Diver, Parachute } from './world';
import './world'; // This sets the scene.

// TODO: add a system that makes all the divers fall.
