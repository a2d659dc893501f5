import { stopWhen } from './world';
import './world'; // This loads the rest of the sim. Keep it.

// A car stops while this function returns true.
stopWhen((green, distance) => {
    // TODO: stop near a light that is not green.
    return false;
});
