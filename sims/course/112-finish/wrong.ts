import { EventWriter, Query, Transform, addSystem, defineSystem } from 'esengine';
import { Finished, Racer } from './world';
import './world'; // This loads the rest of the sim. Keep it.

addSystem(defineSystem([EventWriter(Finished), Query(Transform, Racer)], (finishes, racers) => {
    for (const [racer, transform] of racers) {
        if (transform.position.x < 180) continue;
        finishes.send({ who: racer });
    }
}, { name: 'judge' }));
