// A behavior is a component that holds its state, and one system that calls its hooks.

import {
    Commands, GetWorld, Input, Local, Mut, Query, Removed, Res, Schedule, Time,
    addSystemToSchedule, defineComponent, defineSystem, host,
} from 'esengine';
import type { BehaviorContext, BehaviorDef, ComponentDef, Entity } from 'esengine';
import { visitAll } from './each';

const options = ['state', 'schedule', 'metadata', 'touches', 'start', 'update', 'destroy'];

function defineBehavior(name: string, behavior: BehaviorDef<object> = {}): ComponentDef<object> {
    host.requireLoading('defineBehavior');
    if (typeof name !== 'string' || typeof behavior !== 'object') {
        throw new Error(`defineBehavior needs a name and then its hooks, as in defineBehavior('Spin', { update(ctx, dt) {} })`);
    }
    host.checkOptions('defineBehavior', behavior, options);
    const State = defineComponent(name, behavior.state ?? {}, behavior.metadata);
    const parameters = [
        Query(Mut(State)), Removed(State), Res(Time), Res(Input), Commands(), GetWorld(),
        // The entities that have been started, each with its last state if destroy will need that.
        Local(new Map<Entity, object | null>()),
    ] as const;

    const system = defineSystem(parameters, (query, removed, time, input, commands, world, local) => {
        const started = local.get();
        const contextOf = (entity: Entity, self: object): BehaviorContext<object> => ({
            entity, self, time, input, commands, world,
            get: (component) => world.get(entity, component),
            set: (component, data) => world.set(entity, component, data),
            has: (component) => world.has(entity, component),
        });
        function end(entity: Entity) {
            const last = started.get(entity);
            started.delete(entity);
            if (last) behavior.destroy?.(contextOf(entity, last));
        }
        function step(entity: Entity) {
            const self = query.get(entity)?.[1];
            if (!self) return; // an earlier hook has taken it away
            if (lost.has(entity)) end(entity); // it has been removed and added again
            const context = contextOf(entity, self), isNew = !started.has(entity);
            if (behavior.start || behavior.destroy) started.set(entity, behavior.destroy ? self : null);
            if (isNew) behavior.start?.(context);
            behavior.update?.(context, time.delta);
        }

        // The hooks run outside the query's loop, so they may change the world's structure at once.
        const lost = new Set(removed), entities = query.toArray().map(([entity]) => entity), present = new Set(entities);
        const gone = [...started.keys()].filter((entity) => !present.has(entity));
        visitAll([...entities, ...gone], (entity) => (present.has(entity) ? step(entity) : end(entity)));
    }, { name: `Behavior:${name}`, touches: behavior.touches });

    const hooks = [behavior.start, behavior.update, behavior.destroy].filter((hook) => typeof hook === 'function');
    addSystemToSchedule(behavior.schedule ?? Schedule.Update, host.calls(system, hooks));
    return State;
}

host.provide({ defineBehavior });
