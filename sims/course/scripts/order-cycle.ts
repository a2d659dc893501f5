// This sim cannot start, on purpose: each system asks to run after the other.

import { addSystem, defineSystem } from 'esengine';

addSystem(defineSystem([], () => {}, { name: 'aim', runAfter: ['dance'] }));
addSystem(defineSystem([], () => {}, { name: 'dance', runAfter: ['aim'] }));
