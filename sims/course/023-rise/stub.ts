import { Mut, Query, Transform, addSystem, defineSystem } from 'esengine';
import { Helium } from './world';
import './world'; // This sets the scene.

// TODO: define a system that lifts the balloons, and add it.
