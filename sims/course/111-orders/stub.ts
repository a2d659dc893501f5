import { EventReader, ResMut, addSystem, defineSystem } from 'esengine';
import { Kitchen, Ordered } from './world';
import './world'; // This sets the scene.

// TODO: add a system that takes the orders.
