import {
    Commands, Mut, Parent, Query, Transform, addSystem, defineSystem,
} from 'esengine';
import { Passenger, Sails } from './world';
import './world'; // This loads the rest of the sim. Keep it.

// The passengers that have no parent yet.
const ashore = Query(Mut(Transform), Passenger).without(Parent);

addSystem(defineSystem([Commands(), Query(Transform, Sails), ashore], (commands, ferries, passengers) => {
    for (const [ferry, deck] of ferries) {
        for (const [passenger, transform] of passengers) {
            commands.entity(passenger).setParent(ferry);
        }
    }
}, { name: 'board' }));
