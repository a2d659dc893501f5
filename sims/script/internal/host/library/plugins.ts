// A plugin is an object that adds systems and resources. All are built once the modules have run.

import { Schedule, addSystemSetToSchedule, host } from 'esengine';
import type { App, Ordering, Plugin, ResourceDef, ScheduleLabel, SystemDef, SystemSet } from 'esengine';

const waiting: Plugin[] = [];
const built: Plugin[] = [];
/** Every resource exists from its definition on, but a dependency asks whether a plugin has provided it. */
const inserted = new Set<unknown>();

const nameOf = (plugin: Plugin) => (plugin.name ? `the plugin ${plugin.name}` : 'a plugin without a name');

function check(plugin: Plugin) {
    host.requireLoading('addPlugin');
    if (typeof plugin?.build !== 'function') {
        throw new Error(`addPlugin needs an object with a method build, as in { name: 'score', build(app) {} }, not ${host.show(plugin)}`);
    }
}

function build(plugin: Plugin) {
    check(plugin);
    if (built.includes(plugin)) return;
    for (const needed of plugin.dependencies ?? []) {
        if (typeof needed === 'string' && !built.some(({ name }) => name === needed)) {
            throw new Error(`${nameOf(plugin)} depends on the plugin ${needed}. Add that one first, or pass both to app.addPlugins`);
        }
        if (typeof needed !== 'string' && !app.hasResource(needed)) {
            throw new Error(`${nameOf(plugin)} depends on ${host.show(needed)}. Insert that first, with app.insertResource`);
        }
    }
    built.push(plugin);
    plugin.build(app);
}

/** Returns the plugins so that each comes after those that it has to follow. */
function sorted(plugins: readonly Plugin[]): Plugin[] {
    const order: Plugin[] = [];
    const named = (names: readonly unknown[] = []) => names.flatMap((name) => plugins.filter((plugin) => plugin.name === name));
    function visit(plugin: Plugin, path: Plugin[]) {
        if (order.includes(plugin)) return;
        if (path.includes(plugin)) {
            const cycle = [...path.slice(path.indexOf(plugin)), plugin].map(({ name }) => name).join(' after ');
            throw new Error(`these plugins wait for each other: ${cycle}. Remove one of their dependencies, before or after`);
        }
        const ahead = plugins.filter(({ before }) => plugin.name !== undefined && before?.includes(plugin.name));
        for (const earlier of [...named(plugin.dependencies), ...named(plugin.after), ...ahead]) visit(earlier, [...path, plugin]);
        order.push(plugin);
    }
    for (const plugin of plugins) visit(plugin, []);
    return order;
}

/** Makes a method that returns the app, so that calls can be chained. */
const chained = <A extends unknown[]>(method: (...args: A) => void) => (...args: A): App => {
    method(...args);
    return app;
};

const app: App = {
    get world() { return host.world(); },
    hasResource: (resource) => host.isBuiltIn(resource) || inserted.has(resource) || !host.isLoading(),
    getResource(resource) {
        if (host.isLoading()) inserted.add(resource);
        return host.getResource(resource);
    },
    insertResource(resource, value) {
        host.setResource(resource, value);
        if (host.isLoading()) inserted.add(resource);
        return app;
    },
    // An event works from its definition on.
    addEvent: () => app,
    addPlugin: chained(build),
    addPlugins: chained((plugins: readonly Plugin[]) => {
        plugins.forEach(check);
        sorted(plugins).forEach(build);
    }),
    addSystem: chained((system: SystemDef, options?: Ordering) => host.addWith(Schedule.Update, system, options)),
    addStartupSystem: chained((system: SystemDef, options?: Ordering) => host.addWith(Schedule.Startup, system, options)),
    addSystemToSchedule: chained(host.addWith),
    addSystemSet: chained((set: SystemSet) => addSystemSetToSchedule(Schedule.Update, set)),
    addSystemSetToSchedule: chained((schedule: ScheduleLabel, set: SystemSet) => addSystemSetToSchedule(schedule, set)),
};

function addPlugin(plugin: Plugin) {
    check(plugin);
    waiting.push(plugin);
}

// The loops also meet the plugins that are added while they run.
host.afterModules(
    () => { for (const plugin of waiting) build(plugin); },
    () => {
        for (const plugin of built) {
            plugin.finish?.(app);
            waiting.forEach(build);
        }
    },
);

host.provide({ addPlugin });
