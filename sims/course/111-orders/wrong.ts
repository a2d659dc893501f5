import { EventReader, ResMut, addSystem, defineSystem } from 'esengine';
import { Kitchen, Ordered } from './world';
import './world'; // This loads the rest of the sim. Keep it.

addSystem(defineSystem([EventReader(Ordered), ResMut(Kitchen)], (orders, kitchen) => {
    if (!orders.isEmpty()) kitchen.get().waiting += orders.toArray()[0].cups;
}, { name: 'takeOrders' }));
