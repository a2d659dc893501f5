import { Commands, Sprite, Transform, addStartupSystem, defineSystem } from 'esengine';
import { BLUE, ORANGE, PINK, YELLOW } from './scenery';
import { Swims } from './world';
import './world'; // This sets the scene.

// A Startup system runs once, before the first frame.
addStartupSystem(defineSystem([Commands()], (commands) => {
    commands.spawn('Finn')
        .insert(Transform, { position: { x: -120, y: 20 } })
        .insert(Sprite, { glyph: '><(((°>', color: ORANGE })
        .insert(Swims, { speed: 90 });

    commands.spawn('Pearl')
        .insert(Transform, { position: (-100, -20) })
        .insert(Sprite, { glyph: '><>', color: YELLOW })
        .insert(Swims, { speed: 40 })
}, { name: 'setup' }));
