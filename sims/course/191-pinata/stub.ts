import {
    Commands, GetWorld, OnRemove, Transform, Trigger, addObserver,
    defineSystem,
} from 'esengine';
import { Pinata, spill } from './world';
import './world'; // This loads the rest of the sim. Keep it.

// TODO: add an observer that spills the sweets.
