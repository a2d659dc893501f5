// The same sea, written with components.

import {
    Commands, GetWorld, Input, Mut, Name, Query, Res, Schedule, Sprite, Time, Transform,
    addStartupSystem, addSystem, addSystemToSchedule, defineSystem, defineTag,
} from 'esengine';
import { GREEN, sign, write } from './scenery';
import { fly, glow, sea, sink, swim } from './why-sea';

const Swims = defineTag('Swims');
const Flies = defineTag('Flies');
const Glows = defineTag('Glows');

const CHOICES = [['KeyS', 'Swims', Swims], ['KeyF', 'Flies', Flies], ['KeyG', 'Glows', Glows]] as const;

const setup = defineSystem([Commands()], (commands) => {
    const { fish, bird, jellyfish } = sea(commands);
    fish.insert(Swims);
    bird.insert(Flies);
    jellyfish.insert(Glows);
    sign(commands, 'Board', 'Zip:  [ ] Swims  [ ] Flies  [ ] Glows');
}, { name: 'setup' });

const choose = defineSystem([Res(Input), GetWorld(), Commands()], (input, world, commands) => {
    const zip = world.findEntityByName('Zip');
    for (const [key, , component] of CHOICES) {
        if (!zip || !input.isKeyPressed(key)) continue;
        if (world.has(zip, component)) commands.entity(zip).remove(component);
        else commands.entity(zip).insert(component);
    }
}, { name: 'choose' });

const swimming = defineSystem([Res(Time), Query(Mut(Transform), Swims)], (time, swimmers) => {
    for (const [, { position }] of swimmers) swim(position, time.delta);
}, { name: 'swim' });

const flying = defineSystem([Res(Time), Query(Mut(Transform), Flies)], (time, fliers) => {
    for (const [, { position }] of fliers) fly(position, time.elapsed);
}, { name: 'fly' });

const glowing = defineSystem([Res(Time), Query(Mut(Sprite), Glows)], (time, lamps) => {
    for (const [, sprite] of lamps) sprite.color = glow(time.elapsed);
}, { name: 'glow' });

// Zip comes down when he stops flying, and is green again when he stops glowing.
const rest = defineSystem([Res(Time), GetWorld(), Query(Mut(Transform), Mut(Sprite), Name)], (time, world, things) => {
    for (const [entity, { position }, sprite, name] of things) {
        if (name.value !== 'Zip') continue;
        if (!world.has(entity, Flies)) sink(position, time.delta);
        if (!world.has(entity, Glows)) sprite.color = GREEN;
    }
}, { name: 'rest' });

const display = defineSystem([GetWorld()], (world) => {
    const zip = world.findEntityByName('Zip');
    const boxes = CHOICES.map(([, name, component]) => `[${zip && world.has(zip, component) ? 'x' : ' '}] ${name}`);
    write(world, 'Board', `Zip:  ${boxes.join('  ')}`);
}, { name: 'display' });

addStartupSystem(setup);
for (const system of [choose, swimming, flying, glowing, rest]) addSystem(system);
addSystemToSchedule(Schedule.Last, display);
