import {
    Mut, Query, Res, ResMut, Sprite, Time, Transform,
    addSystem, defineComponent, defineResource, defineSystem, defineTag,
} from 'esengine';
import { BLUE, EDGE, GREEN, RED, STONE, YELLOW, sign, stage, thing, wrap } from './scenery';

const LIGHT_X = 120, CAR_LENGTH = 40;

/** The distance is to the next light. The road is a ring, so there always is one. */
const Car = defineComponent('Car', { distance: 0, speed: 0, stopped: false });
const Lamp = defineTag('Lamp');

const Light = defineResource({ green: false, seconds: 0 }, 'Light');

let ignored = 0;
let rule = (green: boolean, distance: number): unknown => false;

/** Sets the function that each car asks in each frame. The car stops while it returns true. */
export function stopWhen(mustStop: (green: boolean, distance: number) => unknown): void {
    rule = mustStop;
}

const place = (distance: number) => wrap(LIGHT_X - CAR_LENGTH - distance);

stage(STONE, [], (commands) => {
    thing(commands, 'Bus', '[_Bus_]', BLUE, place(120), -5).insert(Car, { distance: 120, speed: 70 });
    thing(commands, 'Taxi', '[Taxi_>', YELLOW, place(260), -30).insert(Car, { distance: 260, speed: 110 });
    thing(commands, 'Signal', '(STOP)\n  ││  \n  ││  ', RED, LIGHT_X, -10).insert(Lamp);
});

addSystem(defineSystem([Res(Time), Res(Light), Query(Mut(Transform), Mut(Car))], (time, light, cars) => {
    for (const [, { position }, car] of cars) {
        car.stopped = Boolean(rule(light.green, car.distance));
        if (!car.stopped) car.distance -= car.speed * time.delta;
        if (car.distance < 0) {
            car.distance += 2 * EDGE;
            if (!light.green) ignored++;
        }
        position.x = place(car.distance);
    }
}, { name: 'drive' }));

// The light is red for three seconds, and then green for two.
addSystem(defineSystem([Res(Time), ResMut(Light), Query(Mut(Sprite), Lamp)], (time, handle, lamps) => {
    const light = handle.get();
    light.seconds += time.delta;
    if (light.seconds >= (light.green ? 2 : 3)) [light.green, light.seconds] = [!light.green, 0];
    for (const [, sprite] of lamps) {
        sprite.glyph = `${light.green ? '( GO )' : '(STOP)'}\n  ││  \n  ││  `;
        sprite.color = light.green ? GREEN : RED;
    }
}, { name: 'signal', runAfter: ['drive'] }));

sign(() => `cars that passed the red light: ${ignored}`);
