import { Commands, Sprite, Transform, addStartupSystem, defineSystem } from 'esengine';
import { ORANGE } from './scenery';
import { Swims } from './world';
import './world';

// A Startup system runs once, before the first frame.
addStartupSystem(defineSystem([Commands()], (commands) => {
    commands.spawn('Finn')
        .insert(Transform, { position: { x: -120, y: 20 } })
        .insert(Sprite, { glyph: '><(((°>', color: ORANGE })
        .insert(Swims, { speed: 90 });

}, { name: 'setup' }));

addStartupSystem(defineSystem([Commands()], function (c) {
    const pearl = c.spawn('Pearl');
    pearl.insert(Swims, { speed: 40 });
    pearl.insert(Sprite);
    pearl.insert(Transform, { position: { y: -20 } });
}));
