import {
    Commands, EventWriter, Query, Transform, addSystem, defineSystem,
    defineTag,
} from 'esengine';
import { Finished, Racer } from './world';
import './world'; // This loads the rest of the sim. Keep it.

// TODO: add a system that sends Finished once for each racer.
