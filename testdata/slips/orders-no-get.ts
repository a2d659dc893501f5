import { EventReader, ResMut, addSystem, defineSystem } from 'esengine';
import { Kitchen, Ordered } from './world';
import './world'; // This sets the scene.

addSystem(defineSystem([EventReader(Ordered), ResMut(Kitchen)], (orders, kitchen) => {
    for (const order of orders) {
        kitchen.waiting += order.cups
    }
}))
