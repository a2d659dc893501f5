// Spawns in every way, at random: directly, by command, with an id, in a loop, in an observer and around a hook.
// The log holds what each of them saw, so any change in the order of these steps changes it.
import {
    Added, Commands, GetWorld, Name, OnAdd, OnRemove, Query, Res, Time, Transform, Trigger,
    addObserver, addSystem, defineComponent, defineRelation, defineSystem, defineTag,
} from 'esengine';
import type { Entity, EntityCommands, World } from 'esengine';

const Hull = defineComponent('Hull', { plates: 3 }, { requires: [Transform] });
const Cargo = defineComponent('Cargo', { tons: 1 }, { requires: [Hull] });
const Flag = defineTag('Flag');
const Stamped = defineTag('Stamped');
const Tows = defineRelation('Tows');

const dice = (sides: number) => Math.floor(Math.random() * sides);
const describe = (world: World, e: Entity) =>
    `${e} ${world.tryGet(e, Name)?.value} ${[Hull, Cargo, Flag, Stamped].map((component) => +world.has(e, component)).join('')}`;

function outfit(ship: EntityCommands, other: Entity | undefined): EntityCommands {
    for (let parts = dice(5); parts > 0; parts--) {
        const part = dice(7);
        if (part === 0) ship.insert(Cargo, { tons: dice(9) });
        if (part === 1) ship.insert(Hull, { plates: dice(9) });
        if (part === 2) ship.insert(Flag);
        if (part === 3) ship.remove(Hull);
        if (part === 4) ship.insert(Name, { value: 'renamed' });
        if (part === 5 && other) ship.childOf(other);
        if (part === 6 && other) ship.relate(Tows, other);
    }
    return ship;
}

let spawned = 0, unhook: (() => void) | null = null;

addSystem(defineSystem([GetWorld(), Commands(), Query(Hull), Res(Time)], (world, commands, hulls, time) => {
    if (time.frameCount % 40 === 20) {
        unhook = world.onSpawn((e) => {
            console.log('hook', describe(world, e));
            if (dice(3) === 0) world.insert(e, Stamped);
        });
    }
    if (time.frameCount % 40 === 0) unhook?.();

    const all = world.getAllEntities(), other = all[dice(all.length)];
    const begin = () => commands.spawn(dice(2) ? `ship ${++spawned}` : undefined);
    for (let turns = 0; turns < 2; turns++) {
        const way = dice(6);
        if (way === 0) world.insert(world.spawn('direct'), Cargo);
        if (way === 1) outfit(begin(), other);
        if (way === 2) console.log('id', describe(world, outfit(begin(), other).id()));
        if (way === 3) {
            const first = begin(), second = begin();
            outfit(second, other);
            outfit(first, other);
            if (dice(2)) console.log('late id', describe(world, first.id()));
            outfit(first, other);
        }
        if (way === 4) {
            for (const [e] of hulls) if (dice(8) === 0) console.log('in a loop', describe(world, outfit(begin(), e).id()));
        }
        if (way === 5) world.remove(begin().insert(Cargo).id(), Cargo);
    }
    if (all.length > 12) commands.despawn(all[0]).despawn(all[1]);
}, { name: 'launch' }));

addSystem(defineSystem([Query(Added(Hull))], (ships) => console.log('new', ships.toArray().map(([e]) => e).join()), { name: 'greet' }));

addObserver(OnAdd(Cargo), defineSystem([Trigger(), GetWorld(), Commands()], (trigger, world, commands) => {
    console.log('loaded', describe(world, trigger.entity));
    if (dice(4) === 0) console.log('tug', commands.spawn('tug').insert(Flag).id());
    if (dice(4) === 0) commands.spawn().insert(Hull);
}, { name: 'load' }));
addObserver(OnAdd(Flag), defineSystem([Trigger(), GetWorld()], (trigger, world) => console.log('flagged', describe(world, trigger.entity)), { name: 'salute' }));
addObserver(OnRemove(Cargo), defineSystem([Trigger()], (trigger) => console.log('unloaded', trigger.entity), { name: 'unload' }));
