import { Mut, Query, Res, Time, Transform, addSystem, defineComponent, defineSystem } from 'esengine';
import { BROWN, GRASS, RED, WHITE, YELLOW, stage, thing, wrap } from './scenery';

class Walker {
    constructor(public speed: number) {}
    update(position: { x: number; y: number }, delta: number): void {
        position.x = wrap(position.x + this.speed * delta);
    }
}

class Bird extends Walker {
    constructor(speed: number, public ceiling: number) { super(speed); }
    update(position: { x: number; y: number }, delta: number): void {
        super.update(position, delta);
        position.y = Math.min(this.ceiling, position.y + 20 * delta);
    }
}

// TODO: replace the classes, this component and the system think.
const Brain = defineComponent('Brain', { of: null as Walker | null });

stage(GRASS, [['.-~~-.', WHITE, 150, 48]], (commands) => {
    thing(commands, 'Dog', '\\__<°\n ╹ ╹ ', BROWN, -200, -32).insert(Brain, { of: new Walker(40) });
    thing(commands, 'Duck', '\\_°>', YELLOW, -120, -35).insert(Brain, { of: new Bird(20, 10) });
    thing(commands, 'Balloon', '( )\n │ ', RED, 100, -35).insert(Brain, { of: new Bird(20, 40) });
});

addSystem(defineSystem([Res(Time), Query(Mut(Transform), Brain)], (time, things) => {
    for (const [, { position }, brain] of things) brain.of?.update(position, time.delta);
}, { name: 'think' }));
