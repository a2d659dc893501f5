import {
    ResMut, Schedule, addSystemToSchedule, defineComponent, defineResource,
    defineSystem, defineTag, type SpriteData,
} from 'esengine';
import { GREEN, PINK, RED, STONE, YELLOW, sign, stage, thing } from './scenery';

export const Price = defineComponent('Price', { cents: 100 });
export const OnSale = defineTag('OnSale');

const Painter = defineResource({ bills: 0 }, 'Painter');

let bills = 0;

/** Paints a price above a stall's fruit, and sends a bill. */
export function repaint(sprite: SpriteData, cents: number): void {
    sprite.glyph = `${(cents / 100).toFixed(2)}\n oOo \n\\___/`;
    bills++;
}

stage(STONE, [], (commands) => {
    thing(commands, 'Apples', ' ', RED, -180, -15).insert(Price, { cents: 320 });
    thing(commands, 'Pears', ' ', GREEN, -60, -15).insert(Price, { cents: 900 }).insert(OnSale);
    thing(commands, 'Plums', ' ', PINK, 60, -15).insert(Price, { cents: 450 });
    thing(commands, 'Lemons', ' ', YELLOW, 180, -15).insert(Price, { cents: 275 });
});

addSystemToSchedule(Schedule.Last, defineSystem([ResMut(Painter)], (painter) => painter.set({ bills }), { name: 'bill' }));

sign(() => `the painter's bills: ${bills}`);
