import { Commands, Query, addSystem, defineSystem } from 'esengine';
import { Frozen, Skater, Warmth } from './world';
import './world'; // This loads the rest of the sim. Keep it.

// TODO: insert Frozen into the cold skaters, and remove it from the warm ones.
