import { Changed, Mut, Query, Schedule, Sprite, addSystem, addSystemToSchedule, defineSystem } from 'esengine';
import { OnSale, Price, repaint } from './world';
import './world';

addSystem(defineSystem([Query(OnSale, Mut(Price))], (goods) => {
    goods.forEach((_, __, price) => { price.cents = price.cents > 1 ? price.cents - 1 : 900; });
}));

addSystemToSchedule(Schedule.PostUpdate, defineSystem([Query(Changed(Price), Mut(Sprite))], (labels) => {
    labels.forEach((_, price, sprite) => repaint(sprite, price.cents));
}));
