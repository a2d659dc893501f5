import { EventReader, ResMut, addSystem, defineSystem } from 'esengine';
import { Kitchen, Ordered } from './world';
import './world'; // This loads the rest of the sim. Keep it.

addSystem(defineSystem([EventReader(Ordered), ResMut(Kitchen)], (orders, kitchen) => {
    for (const order of orders) kitchen.get().waiting += order.cups;
}, { name: 'takeOrders' }));
