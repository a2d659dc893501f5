import { Commands, addStartupSystem, defineSystem } from 'esengine';
import { Drift, light, survey } from './world';
import './world'; // This loads the rest of the sim. Keep it.

addStartupSystem(defineSystem([Commands()], (commands) => {
    for (const [name, speed] of survey()) {
        const entity = light(commands, name);
        if (speed !== 0) entity.insert(Drift, { speed });
    }
}, { name: 'setup' }));
