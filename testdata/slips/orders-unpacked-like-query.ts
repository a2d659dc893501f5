import { EventReader, ResMut, addSystem, defineSystem } from 'esengine';
import { Kitchen, Ordered } from './world';
import './world'; // This sets the scene.

addSystem(defineSystem([EventReader(Ordered), ResMut(Kitchen)], (orders, kitchen) => {
    for (const [entity, order] of orders) {
        kitchen.get().waiting += order.cups;
    }
}, { name: "takeOrders" }));
