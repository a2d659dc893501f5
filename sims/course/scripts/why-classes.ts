// The sea, written with classes. The ECS only draws it.

import {
    Commands, GetWorld, Input, Mut, Name, Query, Res, ResMut, Sprite, Time, Transform,
    addStartupSystem, addSystem, defineResource, defineSystem,
    type Color, type TimeData,
} from 'esengine';
import { sign, write } from './scenery';
import { fly, glow, sea, sink, swim, type Position } from './why-sea';

type Body = { position: Position; sprite: { color: Color } };

class Animal {
    act(body: Body, time: TimeData): void {}
}

class Fish extends Animal {
    act({ position }: Body, time: TimeData): void {
        sink(position, time.delta);
        swim(position, time.delta);
    }
}

class Bird extends Animal {
    act({ position }: Body, time: TimeData): void { fly(position, time.elapsed); }
}

class Jellyfish extends Animal {
    act({ sprite }: Body, time: TimeData): void { sprite.color = glow(time.elapsed); }
}

const CLASSES: Record<string, typeof Animal> = { Fish, Bird, Jellyfish };

const FlyingFish = defineResource({ parent: 'Fish' }, 'FlyingFish');

const setup = defineSystem([Commands()], (commands) => {
    sea(commands);
    sign(commands, 'Board', 'Zip: class FlyingFish extends Fish');
}, { name: 'setup' });

const choose = defineSystem([Res(Input), ResMut(FlyingFish)], (input, flyingFish) => {
    if (input.isKeyPressed('Space')) flyingFish.set({ parent: flyingFish.get().parent === 'Fish' ? 'Bird' : 'Fish' });
}, { name: 'choose' });

const act = defineSystem([Res(Time), Res(FlyingFish), Query(Mut(Transform), Mut(Sprite), Name)], (time, { parent }, things) => {
    for (const [, { position }, sprite, { value: name }] of things) {
        const kind = CLASSES[name === 'Zip' ? parent : name];
        if (kind) new kind().act({ position, sprite }, time);
    }
}, { name: 'act', runAfter: ['choose'] });

const display = defineSystem([GetWorld(), Res(FlyingFish)], (world, { parent }) => {
    write(world, 'Board', `Zip: class FlyingFish extends ${parent}`);
}, { name: 'display', runAfter: ['act'] });

addStartupSystem(setup);
addSystem(choose);
addSystem(act);
addSystem(display);
