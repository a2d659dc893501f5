import {
    Commands, GetWorld, Mut, Query, Relations, Res, Schedule, Time, Transform, addStartupSystem,
    addSystemToSchedule, defineRelation, defineSystem,
} from 'esengine';
import { Dog, dog, owner, trot } from './world';
import './world';

const Leash = defineRelation('LeashedTo', { onTargetDespawn: 'despawn' });

addStartupSystem(defineSystem([Commands()], (commands) => {
    const ann = owner(commands, 'Ann', -130), bob = owner(commands, 'Bob', 130);
    for (const [name, x, person] of [['Rex', -40, ann], ['Fifi', 60, ann], ['Spot', -200, bob]] as const)
        commands.entity(dog(commands, name, x).id()).relate(Leash, person);
}));

addSystemToSchedule(Schedule.FixedUpdate, defineSystem(
    [Res(Time), GetWorld(), Relations(Leash), Query(Mut(Transform), Dog).with(Leash)],
    (time, world, leashes, dogs) => dogs.forEach((entity, { position }, { pace }) => {
        trot(position, world.get(leashes.target(entity)!, Transform).position, pace, time.delta);
    }),
));
