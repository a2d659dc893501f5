import {
    Commands, GetWorld, Mut, Query, Relations, Res, Time, Transform,
    addStartupSystem, addSystem, defineRelation, defineSystem,
} from 'esengine';
import { Dog, dog, owner, trot } from './world';
import './world'; // This loads the rest of the sim. Keep it.

const LeashedTo = defineRelation('LeashedTo', { exclusive: true });

addStartupSystem(defineSystem([Commands()], (commands) => {
    const ann = owner(commands, 'Ann', -130), bob = owner(commands, 'Bob', 130);
    dog(commands, 'Rex', -40).relate(LeashedTo, ann);
    dog(commands, 'Fifi', 60).relate(LeashedTo, ann);
    dog(commands, 'Spot', -200).relate(LeashedTo, bob);
}, { name: 'setup' }));

addSystem(defineSystem([Res(Time), GetWorld(), Query(Mut(Transform), Dog), Relations(LeashedTo)], (time, world, dogs, leashes) => {
    for (const [entity, transform, { pace }] of dogs) {
        const person = leashes.target(entity);
        if (person !== null) trot(transform.position, world.get(person, Transform).position, pace, time.delta);
    }
}, { name: 'heel' }));
