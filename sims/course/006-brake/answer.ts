import { stopWhen } from './world';
import './world'; // This sets the scene.

// A car stops while this function returns true.
stopWhen((green, distance) => {
    return !green && distance < 30;
});
