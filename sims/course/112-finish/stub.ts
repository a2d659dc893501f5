import {
    Commands, EventWriter, Query, Transform, addSystem, defineSystem,
    defineTag,
} from 'esengine';
import { Finished, Racer } from './world';
import './world'; // This sets the scene.

// TODO: add a system that watches the line.
