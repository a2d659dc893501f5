import { Query, ResMut, Schedule, Transform, addSystemToSchedule, defineResource, defineSystem } from 'esengine';
import { Frog, showRecord } from './world';
import './world';

const Best = defineResource({ height: 0 }, 'Best');
showRecord(Best);

addSystemToSchedule(Schedule.First, defineSystem([Query(Transform).with(Frog), ResMut(Best)], (frogs, best) => {
    best.set({ height: Math.max(best.get().height, ...frogs.toArray().map(([, frog]) => frog.position.y)) });
}));
