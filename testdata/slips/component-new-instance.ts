import { Commands, addStartupSystem, defineComponent, defineSystem } from 'esengine';
import { blink, firefly } from './world';
import './world'; // This sets the scene.

const Glow = defineComponent("Glow", { rate: 1 });

addStartupSystem(defineSystem([Commands()], (commands) => {
    firefly(commands, 'Dot', -140).insert(new Glow());
    firefly(commands, 'Ember', -20).insert(new Glow());
    firefly(commands, 'Flash', 110).insert(new Glow(4));
}, { name: 'setup' }));

blink(Glow);
