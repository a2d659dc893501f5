import {
    Changed, GetWorld, Mut, Query, Sprite, addSystem, defineSystem,
} from 'esengine';
import { OnSale, Price, repaint } from './world';
import './world'; // This loads the rest of the sim. Keep it.

addSystem(defineSystem([GetWorld(), Query(Mut(Price))], (world, goods) => {
    for (const [entity, price] of goods)
        if (world.has(entity, OnSale)) price.cents = price.cents > 1 ? price.cents - 1 : 900;
}, { name: 'discount' }));

addSystem(defineSystem([Query(Mut(Sprite), Changed(Price))], (labels) => {
    for (const [, sprite, price] of labels) repaint(sprite, price.cents);
}, { name: 'paint', runAfter: ['discount'] }));
