import { Commands, Query, addSystem, defineSystem } from 'esengine';
import { Frozen, Skater, Warmth } from './world';
import './world'; // This sets the scene.

// TODO: freeze the cold skaters, and thaw the warm ones.
