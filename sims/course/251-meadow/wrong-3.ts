// fly writes without Mut.
import {
    GetWorld, Mut, Query, Res, ResMut, Text, Time, Transform, addSystem, defineSystem,
} from 'esengine';
import { Bird, Label, Scales, Sheep, Wool, wrap } from './world';
import './world'; // This loads the rest of the sim. Keep it.

addSystem(defineSystem([Res(Time), Query(Mut(Transform)).with(Sheep)], (time, sheep) => {
    for (const [, { position }] of sheep) position.x = wrap(position.x + 10 * time.delta);
}, { name: 'walk' }));

addSystem(defineSystem([Res(Time), Query(Transform).with(Bird)], (time, birds) => {
    // @ts-expect-error An editor objects to this line too.
    for (const [, { position }] of birds) position.x = wrap(position.x - 50 * time.delta);
}, { name: 'fly' }));

addSystem(defineSystem([Res(Time), Query(Mut(Wool))], (time, sheep) => {
    for (const [, wool] of sheep) wool.kilos += time.delta;
}, { name: 'grow' }));

addSystem(defineSystem([ResMut(Scales), Query(Wool)], (scales, sheep) => {
    let kilos = 0;
    for (const [, wool] of sheep) kilos += wool.kilos;
    scales.set({ kilos });
}, { name: 'weigh' }));

addSystem(defineSystem([GetWorld(), Query(Mut(Text), Label)], (world, labels) => {
    for (const [, text, { sheep }] of labels) {
        text.content = `${world.get(sheep, Wool).kilos.toFixed(1)} kg`;
    }
}, { name: 'show', touches: { reads: [Wool] } }));
