import { Changed, Mut, Query, Sprite, addSystem, defineSystem } from 'esengine';
import { OnSale, Price, repaint } from './world';
import './world'; // This loads the rest of the sim. Keep it.

addSystem(defineSystem([Query(Mut(Price)).with(OnSale)], (goods) => {
    for (const [, price] of goods) price.cents = price.cents > 1 ? price.cents - 1 : 900;
}, { name: 'discount' }));

addSystem(defineSystem([Query(Mut(Sprite), Changed(Price))], (labels) => {
    for (const [, sprite, price] of labels) repaint(sprite, price.cents);
}, { name: 'paint', runAfter: ['discount'] }));
