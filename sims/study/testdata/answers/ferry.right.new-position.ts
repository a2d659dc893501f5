import { Commands, Mut, Parent, Query, Transform, addSystem, defineSystem } from 'esengine';
import { Passenger, Sails } from './world';
import './world';

// The passengers that have no parent yet.
const ashore = Query(Mut(Transform), Passenger).without(Parent);

addSystem(defineSystem([Commands(), Query(Transform, Sails), ashore], (commands, ferries, passengers) => {
    for (const [ferry, deck] of ferries) {
        for (const [passenger, transform] of passengers) {
            commands.entity(passenger).setParent(ferry);
            const { x, y } = transform.position;
            transform.position = { ...transform.position, x: x - deck.position.x, y: y - deck.position.y };
        }
    }
}, { name: 'board' }));
