import { addWagon, onLoad } from './world';
import './world'; // This loads the rest of the sim. Keep it.

// This function runs each time that the train starts.
onLoad((animals) => {
    addWagon({ name: 'Cow', count: 2 });
    addWagon({ name: 'Hen', count: 5 });
    addWagon({ name: 'Cat', count: 1 });
});
