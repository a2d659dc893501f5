import { Commands, addStartupSystem, defineComponent, defineSystem } from 'esengine';
import { blink, firefly } from './world';
import './world'; // This sets the scene.

// TODO: define the component Glow.

addStartupSystem(defineSystem([Commands()], (commands) => {
    // TODO: insert it into each, as in firefly(…).insert(…).
    firefly(commands, 'Dot', -140);
    firefly(commands, 'Ember', -20);
    firefly(commands, 'Flash', 110);
}, { name: 'setup' }));

// TODO: take the slashes off the next line.
// blink(Glow);
