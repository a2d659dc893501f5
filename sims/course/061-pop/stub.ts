import { Commands, Query, Transform, addSystem, defineSystem } from 'esengine';
import { Bubble } from './world';
import './world'; // This sets the scene.

// TODO: add a system that despawns the bubbles at the surface.
