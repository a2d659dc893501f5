import {
    Query, ResMut, Transform, addSystem, defineResource, defineSystem,
} from 'esengine';
import { Frog, showRecord } from './world';
import './world'; // This loads the rest of the sim. Keep it.

// TODO: define the resource Best.

// TODO: add a system that keeps the greatest y of any frog in Best.

// TODO: remove the // from the next line.
// showRecord(Best);
