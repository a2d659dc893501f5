import { onLoad } from './world';
import './world'; // This sets the scene.

// This function runs each time that the train starts.
onLoad((animals) => {
    // TODO: add a wagon for each pair whose count is more than 0.
});
