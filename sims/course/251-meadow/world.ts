import { Text, Transform, defineComponent, defineResource, defineTag, type Entity } from 'esengine';
import { BLUE, GRASS, WHITE, stage, thing } from './scenery';
export { wrap } from './scenery';

export const Sheep = defineTag('Sheep');
export const Bird = defineTag('Bird');
export const Wool = defineComponent('Wool', { kilos: 0 });

/** A text that shows the wool of one sheep. */
export const Label = defineComponent('Label', { sheep: 0 as Entity }, { entityFields: ['sheep'] });

export const Scales = defineResource({ kilos: 0 }, 'Scales');

stage(GRASS, [], (commands) => {
    ['Ada', 'Bo'].forEach((name, i) => {
        const sheep = thing(commands, name, '(@@@)°', WHITE, 100 * i, -38).insert(Sheep).insert(Wool, { kilos: i }).id();
        commands.spawn(`${name}Label`).insert(Transform, { position: { x: 200 * i - 100, y: 50 } }).insert(Text).insert(Label, { sheep });
    });
    ['Cy', 'Di'].forEach((name, i) => thing(commands, name, '\\v/', BLUE, 100 * i, 20 * i).insert(Bird));
});
