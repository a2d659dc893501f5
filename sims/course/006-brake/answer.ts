import { stopWhen } from './world';
import './world'; // This loads the rest of the sim. Keep it.

// A car stops while this function returns true.
stopWhen((green, distance) => {
    return !green && distance < 30;
});
