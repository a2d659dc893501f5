import { Commands, addStartupSystem, defineComponent, defineSystem } from 'esengine';
import { blink, firefly } from './world';
import './world'; // This loads the rest of the sim. Keep it.

// TODO: define the component Glow.

addStartupSystem(defineSystem([Commands()], (commands) => {
    // TODO: insert Glow into each firefly: firefly(…).insert(…);
    firefly(commands, 'Dot', -140);
    firefly(commands, 'Ember', -20);
    firefly(commands, 'Flash', 110);
}, { name: 'setup' }));

// TODO: remove the // from the next line.
// blink(Glow);
