import { Mut, Query, Res, ResMut, Time, addSystem, defineCondition, defineSystem, every } from 'esengine';
import { Flour, Sails, Wind } from './world';
import './world';

const isWindy = defineCondition([Res(Wind)], (wind) => !(wind.speed < 20));

addSystem(defineSystem([Res(Time), Res(Wind), Query(Mut(Sails))], (time, wind, mills) => {
    for (const [, sails] of mills) sails.angle += wind.speed * time.delta;
}, { name: 'turn', runIf: [isWindy] }));

addSystem(defineSystem([ResMut(Flour)], (flour) => {
    flour.get().sacks++;
}, { name: 'grind', runIf: [every(1 / 2), isWindy] }));
