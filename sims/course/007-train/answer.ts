import { addWagon, onLoad } from './world';
import './world'; // This loads the rest of the sim. Keep it.

// This function runs each time that the train starts.
onLoad((animals) => {
    for (const [name, count] of animals) {
        if (count > 0) {
            addWagon({ name: name, count: count });
        }
    }
});
