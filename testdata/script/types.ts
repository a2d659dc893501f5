// For tsc alone: what esengine.d.ts must accept, and what it must refuse.
import {
    Added, Commands, EventWriter, Mut, Query, Res, ResMut, Time, Transform, Velocity,
    defineComponent, defineEvent, defineResource, defineSystem,
} from 'esengine';

const Bag = defineComponent('Bag', { gold: 0, items: [] as string[], size: { w: 1, h: 1 } });
const Level = defineResource(1);
const Hit = defineEvent<{ damage: number }>('Hit');

defineSystem(
    [Query(Added(Mut(Transform)), Bag).without(Velocity), Res(Time), ResMut(Level), Commands(), EventWriter(Hit)],
    (query, time, level, commands, hit) => {
        for (const [entity, transform, bag] of query) {
            transform.position.x += bag.gold * time.delta * level.get();
            commands.entity(entity).insert(Bag, { size: { w: 2 } }).insert(Transform, { position: transform.worldPosition });
            // @ts-expect-error: Bag was not asked for with Mut
            bag.size.w = 2;
            // @ts-expect-error: a misspelt field
            commands.entity(entity).insert(Bag, { glod: 1 });
        }
        // @ts-expect-error: the row has two components
        query.single()![3];
        // @ts-expect-error: the event has no such field
        hit.send({ damage: 1, by: 2 });
        // @ts-expect-error: Level is a number
        level.set('two');
    },
);

// @ts-expect-error: Time needs Res
defineSystem([Time], () => {});
