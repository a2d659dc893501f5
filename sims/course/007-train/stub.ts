import { onLoad } from './world';
import './world'; // This loads the rest of the sim. Keep it.

// This function runs each time that the train starts.
onLoad((animals) => {
    // TODO: add a wagon for each pair whose count is more than 0.
});
