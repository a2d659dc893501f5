import {
    Mut, Query, Res, ResMut, Schedule, Sprite, Time,
    addSystem, addSystemToSchedule, defineComponent, defineResource, defineSystem,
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

// TODO: split this into dry, grow and reap.
addSystem(defineSystem([Res(Time), Query(Mut(Soil), Mut(Plant)), ResMut(Barn)], (time, beds, barn) => {
    for (const [, soil, plant] of beds) {
        soil.water = Math.max(0, soil.water - time.delta);
        if (soil.water > 0) plant.height += time.delta;
        if (plant.height >= 4) {
            plant.height = 0;
            barn.get().sheaves++;
        }
    }
}, { name: 'farm' }));
