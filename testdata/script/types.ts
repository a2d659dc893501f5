// For tsc alone: what esengine.d.ts must accept, and what it must refuse.
import {
    Added, Commands, EventWriter, Mut, Query, Res, ResMut, Time, Transform, Velocity,
    defineComponent, defineEvent, defineResource, defineSystem,
    Local, On, OnEnter, Optional, Or, Relations, TimerRes, Trigger, With,
    addObserver, defineBehavior, defineCondition, defineRelation, defineState, every, inState,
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

const Game = defineState('Game', ['menu', 'playing']);
const Owns = defineRelation('Owns', { onTargetDespawn: 'despawn' });
const isRich = defineCondition([Query(Bag)], (bags) => bags.count() > 0);

addObserver(On(Hit), defineSystem(
    [Trigger(Hit), Query(Optional(Mut(Bag))).filter(Or(With(Owns), Added(Bag))), Relations(Owns), Local(0), Res(Game), Res(TimerRes), Commands()],
    (trigger, query, owns, count, game, timers, commands) => {
        const bag = query.get(trigger.entity)?.[1];
        if (bag) bag.gold -= trigger.event.damage + count.get() + owns.targets(trigger.origin).length;
        timers.timeScale = game.current === 'menu' ? 0 : 1;
        commands.setState(Game, 'playing').trigger(Hit, { damage: 1 }, trigger.entity, { bubble: true });
        // @ts-expect-error: an optional component may be null
        query.single()![1].gold++;
        // @ts-expect-error: the state has no such value
        commands.setState(Game, 'over');
        // @ts-expect-error: Bag is no relation
        commands.spawn().relate(Bag, trigger.entity);
    },
    { runIf: [isRich, every(1), inState(Game, 'menu'), () => true] },
));

// @ts-expect-error: OnEnter is a schedule
addObserver(OnEnter(Game, 'menu'), defineSystem([], () => {}));
// @ts-expect-error: a component is no filter
Query().filter(Bag);
// @ts-expect-error: there is no such field
defineComponent('Leash', { to: 0 }, { entityFields: ['too'] });
// @ts-expect-error: the state has no such field
defineBehavior('Spin', { state: { speed: 1 }, update: (ctx) => ctx.self.sped++ });
