import {
    Query, ResMut, Transform, addSystem, defineResource, defineSystem,
} from 'esengine';
import { Frog, showRecord } from './world';
import './world'; // This sets the scene.

// TODO: define the resource Best.

// TODO: add a system that keeps the record.

// TODO: take the slashes off the next line.
// showRecord(Best);
