import {
    Commands, EventWriter, Query, Transform, addSystem, defineSystem,
    defineTag,
} from 'esengine';
import { Finished, Racer } from './world';
import './world'; // This loads the rest of the sim. Keep it.

const Home = defineTag('Home');

addSystem(defineSystem([Commands(), EventWriter(Finished), Query(Transform, Racer).without(Home)], (commands, finishes, racers) => {
    for (const [racer, transform] of racers) {
        if (transform.position.x < 180) continue;
        finishes.send({ who: racer });
        commands.entity(racer).insert(Home);
    }
}, { name: 'judge' }));
