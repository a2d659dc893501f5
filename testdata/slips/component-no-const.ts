import { Commands, addStartupSystem, defineComponent, defineSystem } from 'esengine';
import { blink, firefly } from './world';
import './world'; // This sets the scene.

Glow = defineComponent('Glow', {'rate': 1})

addStartupSystem(defineSystem([Commands()], (commands) => {
    firefly(commands, 'Dot', -140).insert(Glow);
    firefly(commands, 'Ember', -20).insert(Glow);
    firefly(commands, 'Flash', 110).insert(Glow, {'rate': 4});
}, { name: 'setup' }));

blink(Glow);
