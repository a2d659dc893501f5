import { EventReader, ResMut, addSystem, defineSystem } from 'esengine';
import { Kitchen, Ordered } from './world';
import './world'; // This loads the rest of the sim. Keep it.

// TODO: add a system that reads the Ordered events.
