import {
    Commands, GetWorld, OnRemove, Transform, Trigger, addObserver,
    defineSystem,
} from 'esengine';
import { Pinata, spill } from './world';
import './world'; // This sets the scene.

// TODO: add an observer that spills the sweets.
