import { Mut, Query, Transform, addSystem, defineSystem } from 'esengine';
import { Helium } from './world';
import './world'; // This loads the rest of the sim. Keep it.

// TODO: define a system that moves the balloons up, and add it.
