import { Commands, Query, Transform, addSystem, defineSystem } from 'esengine';
import { Bubble } from './world';
import './world'; // This loads the rest of the sim. Keep it.

// TODO: add a system that despawns each bubble above y = 45.
