import { Commands, addStartupSystem, defineComponent, defineSystem } from 'esengine';
import { blink, firefly } from './world';
import './world'; // This loads the rest of the sim. Keep it.

const Glow = defineComponent('Glow', { rate: 4 });

addStartupSystem(defineSystem([Commands()], (commands) => {
    firefly(commands, 'Dot', -140).insert(Glow);
    firefly(commands, 'Ember', -20).insert(Glow);
    firefly(commands, 'Flash', 110).insert(Glow);
}, { name: 'setup' }));

blink(Glow);
