import {
    Mut, Optional, Query, Res, Time, Transform, addSystem, defineSystem,
} from 'esengine';
import { Diver, Parachute } from './world';
import './world'; // This loads the rest of the sim. Keep it.

// TODO: add a system that makes all the divers fall.
