import {
    Commands, GetWorld, Mut, Query, Relations, Res, Time, Transform,
    addStartupSystem, addSystem, defineRelation, defineSystem,
} from 'esengine';
import { Dog, dog, owner, trot } from './world';
import './world'; // This loads the rest of the sim. Keep it.

// TODO: define the relation LeashedTo.

addStartupSystem(defineSystem([Commands()], (commands) => {
    const ann = owner(commands, 'Ann', -130), bob = owner(commands, 'Bob', 130);
    // TODO: link each dog to its owner.
    dog(commands, 'Rex', -40);
    dog(commands, 'Fifi', 60);
    dog(commands, 'Spot', -200);
}, { name: 'setup' }));

addSystem(defineSystem([Res(Time), GetWorld(), Query(Mut(Transform), Dog)], (time, world, dogs) => {
    for (const [entity, transform, { pace }] of dogs) {
        // TODO: find its owner, and call trot(transform.position, ownerPosition, pace, time.delta).
    }
}, { name: 'heel' }));
