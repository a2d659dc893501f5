import {
    Commands, GetWorld, Mut, Query, Relations, Schedule, Transform,
    addStartupSystem, addSystem, addSystemToSchedule, defineRelation, defineSystem, defineTag,
} from 'esengine';
import { BLUE, GRASS, GREEN, RED, WHITE, YELLOW, actor, sign, stage, write } from './scenery';

const OwnedBy = defineRelation('OwnedBy', { exclusive: true, onTargetDespawn: 'despawn' });
const Hunts = defineRelation('Hunts');

const Item = defineTag('Item');
const Beast = defineTag('Beast');

const setup = defineSystem([Commands()], (commands) => {
    const knight = actor(commands, 'Knight', ' ♜ \n/█\\', BLUE, -20, -30).id();
    actor(commands, 'Squire', ' o \n/|\\', GREEN, -140, -30);
    actor(commands, 'Sword', '┼──', WHITE, 20, -20).insert(Item).relate(OwnedBy, knight);
    actor(commands, 'Crown', '\\^/', YELLOW, -20, 15).insert(Item).relate(OwnedBy, knight);
    actor(commands, 'Dragon', '<°\\/\\/\n  /\\/\\~', RED, 130, -25).insert(Beast).relate(Hunts, knight);
    sign(commands, 'Board', '');
    stage(commands, GRASS);
}, { name: 'setup' });

const carry = defineSystem([GetWorld(), Relations(OwnedBy), Query(Mut(Transform), Item)], (world, owners, items) => {
    for (const [item, { position }] of items) {
        const owner = owners.target(item);
        if (owner) position.x = world.get(owner, Transform).position.x + (position.y > 0 ? 0 : 40);
    }
}, { name: 'carry' });

addStartupSystem(setup);
addSystem(carry);
addSystemToSchedule(Schedule.Last, defineSystem([GetWorld(), Query(Beast).without(Hunts)], (world, idle) => {
    write(world, 'Board', idle.isEmpty() ? 'the dragon is hunting' : 'the dragon has nobody to hunt');
}, { name: 'display' }));
