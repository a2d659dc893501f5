import { Commands, Input, Query, Res, Schedule, Transform, addSystemToSchedule, defineSystem } from 'esengine';
import { Launcher, Rocket } from './world';
import './world';

addSystemToSchedule(Schedule.PreUpdate, defineSystem([Query(Transform).with(Launcher), Res(Input), Commands()], (pads, input, commands) => {
    pads.forEach((_, pad) => {
        if (input.isKeyPressed('Space')) commands.spawn('Rocket').insert(Rocket).insert(Transform, { position: { ...pad.position } });
    });
}));
