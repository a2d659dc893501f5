import {
    Mut, Query, Res, ResMut, Schedule, Sprite, Time, addSystem, addSystemToSchedule, defineComponent,
    defineResource, defineSystem,
} from 'esengine';
import { GREEN, SAND, YELLOW, stage, thing } from './scenery';

const Soil = defineComponent('Soil', { water: 5 });
const Plant = defineComponent('Plant', { height: 0 });
const Barn = defineResource({ sheaves: 0 }, 'Barn');

const SHOOTS = ['.', 'v', '\\|/', '\\|/\n | '];

stage(SAND, [['\\ | /\n- O -', YELLOW, 200, 45]], (commands) => {
    ['Rye', 'Oats', 'Wheat', 'Barley'].forEach((name, i) =>
        thing(commands, name, '.', GREEN, 100 * i - 150, -32).insert(Soil, { water: 2 + 5 * i }).insert(Plant, { height: i / 2 }));
});

addSystemToSchedule(Schedule.PostUpdate, defineSystem([Query(Plant, Mut(Sprite))], (plants) => {
    for (const [, plant, sprite] of plants) sprite.glyph = SHOOTS[Math.min(3, Math.floor(plant.height))];
}, { name: 'draw' }));

addSystemToSchedule(Schedule.PreUpdate, defineSystem([Res(Time), Query(Mut(Soil))], (time, beds) => {
    for (const [, soil] of beds) soil.water = Math.max(0, soil.water - time.delta);
}, { name: 'dry' }));

addSystem(defineSystem([Res(Time), Query(Soil, Mut(Plant))], (time, plants) => {
    for (const [, soil, plant] of plants) if (soil.water > 0) plant.height += time.delta;
}, { name: 'grow' }));

addSystemToSchedule(Schedule.PostUpdate, defineSystem([Query(Mut(Plant)), ResMut(Barn)], (plants, barn) => {
    for (const [, plant] of plants) {
        if (plant.height < 4) continue;
        plant.height = 0;
        barn.get().sheaves++;
    }
}, { name: 'reap' }));
