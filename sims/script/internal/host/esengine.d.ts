// The module 'esengine' as ecs-sandbox provides it. Editors and tsc read this file;
// the sandbox itself does not need it.

declare module 'esengine' {
    // ---- Values

    /** An id. It is never 0, and once despawned it never becomes valid again. */
    export type Entity = number;
    /** An id that no entity ever has. */
    export const INVALID_ENTITY: Entity;

    export interface Vec2 { x: number; y: number }
    export interface Vec3 { x: number; y: number; z: number }
    export interface Quat { x: number; y: number; z: number; w: number }
    /** Each part is from 0 to 1. A lower alpha draws dimmer. */
    export interface Color { r: number; g: number; b: number; a: number }

    /** Makes { x, y }. A part that is left out is 0. */
    export function vec2(x?: number, y?: number): Vec2;
    /** Makes { x, y, z }. A part that is left out is 0. */
    export function vec3(x?: number, y?: number, z?: number): Vec3;
    /** Makes a colour from red, green, blue and alpha, each from 0 to 1. A part that is left out is 1. */
    export function color(r?: number, g?: number, b?: number, a?: number): Color;

    /** What to lay over the defaults: objects field by field, arrays whole. */
    export type Data<T> = T extends readonly unknown[] | Function | Map<unknown, unknown> | Set<unknown> ? T
        : T extends object ? { [K in keyof T]?: Data<T[K]> } : T;

    /** A value that the system has not asked to write. */
    export type ReadOnly<T> = T extends Function | TimerManager | TimerHandle ? T
        : T extends Map<infer K, infer V> ? ReadonlyMap<K, V>
        : T extends Set<infer V> ? ReadonlySet<V>
        : T extends object ? { readonly [K in keyof T]: ReadOnly<T[K]> } : T;

    // ---- Defining things

    // These keys exist only for the type checker.
    const component: unique symbol, resource: unique symbol, event: unique symbol;
    const argument: unique symbol, column: unique symbol, system: unique symbol, kind: unique symbol;

    export interface ComponentDef<T = unknown> extends Term<ReadOnly<T>> { readonly [component]: T }
    export interface ResourceDef<T> { readonly [resource]: T }
    export interface EventDef<T> { readonly [event]: T }
    export interface SystemDef { readonly [system]: true }

    export interface ComponentOptions<T> {
        /** Inserting it also inserts those of these that the entity lacks, with their defaults. */
        requires?: readonly ComponentDef[];
        /** The fields that hold an entity or a list of entities, which scenes and prefabs translate. */
        entityFields?: readonly (keyof T & string)[];
        /** It is never saved. */
        transient?: boolean;
        // These are for Estella's editor, and do nothing here.
        assetFields?: unknown;
        skeletalFields?: unknown;
        fields?: unknown;
        animatableFields?: unknown;
        replicatedFields?: unknown;
        readonlyFields?: unknown;
        discoverAssets?: unknown;
        renderableField?: unknown;
    }

    /** A kind of data that entities can have. Each gets its own copy of the defaults. */
    export function defineComponent<T extends object>(name: string, defaults: T, options?: ComponentOptions<NoInfer<T>>): ComponentDef<T>;
    /** A component without fields. */
    export function defineTag(name: string, options?: ComponentOptions<{}>): ComponentDef<{}>;
    /** A value of which the world has just one. Without a name, it is named after its variable. */
    export function defineResource<T>(value: T, name?: string): ResourceDef<T>;
    /** A message from system to system. It is readable throughout the next frame. */
    export function defineEvent<T = void>(name: string): EventDef<T>;
    /** The value of `--set name=…`, or else the default. */
    export function defineParam(name: string, value: number): number;

    // ---- Systems

    /** Something that a system can ask for. Its function gets a T. */
    export interface Parameter<T = unknown> { readonly [argument]: T }

    export type Arguments<P> = { -readonly [I in keyof P]: P[I] extends Parameter<infer T> ? T : never };

    export interface Ordering {
        /** The names of systems, or of sets. */
        runBefore?: readonly string[];
        runAfter?: readonly string[];
        /** The system skips its turn unless this holds. Of a list, all must hold. */
        runIf?: RunIf | readonly RunIf[];
    }

    export interface SystemOptions extends Ordering {
        /** What the panels show, and what runBefore and runAfter refer to. Without it, they show its variable. */
        name?: string;
        /** The components that it reaches through the world, and no others. It then shares a stage with systems that use other data. */
        touches?: Touches | (() => Touches);
    }

    export interface Touches {
        reads?: readonly (string | ComponentDef)[];
        writes?: readonly (string | ComponentDef)[];
        opaque?: boolean;
    }

    /** A function with the list of what it needs. If it is async, all later systems wait for it. */
    export function defineSystem<const P extends readonly Parameter[]>(
        parameters: P,
        run: (...args: Arguments<P>) => unknown,
        options?: SystemOptions,
    ): SystemDef;

    /** A frame runs First, then the Fixed three for each step of 1/60 s that is due, then the rest. */
    export enum Schedule {
        Startup, First, PreUpdate, Update, PostUpdate, Last,
        FixedPreUpdate = 10, FixedUpdate, FixedPostUpdate,
    }

    /** Runs a system every frame, in Update. */
    export function addSystem(system: SystemDef): void;
    /** Runs a system once, before frame 1. */
    export function addStartupSystem(system: SystemDef): void;
    /** Runs a system in the schedule that you name, such as Schedule.FixedUpdate. */
    export function addSystemToSchedule(schedule: ScheduleLabel, system: SystemDef): void;
    export type ScheduleLabel = Schedule | Transition;

    // ---- Conditions and sets

    export interface Condition { readonly [kind]: 'condition' }
    export type RunIf = Condition | (() => boolean);

    /** A condition that reads the world. */
    export function defineCondition<const P extends readonly Parameter[]>(parameters: P, test: (...args: Arguments<P>) => boolean): Condition;
    /** Holds each time that this much of its schedule's time has added up. It keeps the remainder. */
    export function every(seconds: number): Condition;

    export interface SystemSet { readonly [kind]: 'set' }
    export interface SystemSetOptions extends Ordering {
        systems: readonly SystemDef[];
        /** Each member runs after the one before it. */
        chain?: boolean;
    }

    /** Systems that share constraints and a condition, which is asked before each of them. */
    export function defineSystemSet(name: string, options: SystemSetOptions): SystemSet;
    /** Runs all the systems of a set in the schedule that you name. */
    export function addSystemSetToSchedule(schedule: ScheduleLabel, set: SystemSet): void;

    // ---- States

    export interface StateDef<V extends string = string> extends ResourceDef<{ readonly current: V }> { readonly [kind]: 'state' }
    export interface Transition { readonly [kind]: 'transition' }

    /** A mode that the world is in. It starts with the first value. Res(state).current reads it. */
    export function defineState<const V extends string>(name: string, values: readonly V[]): StateDef<V>;
    /** A condition that holds while the state has this value. */
    export function inState<V extends string>(state: StateDef<V>, value: NoInfer<V>): Condition;
    /** The schedule that runs when the state takes this value: after First, and before the fixed steps. */
    export function OnEnter<V extends string>(state: StateDef<V>, value: NoInfer<V>): Transition;
    /** The schedule that runs when the state leaves this value, just before OnEnter of the next. */
    export function OnExit<V extends string>(state: StateDef<V>, value: NoInfer<V>): Transition;

    // ---- Observers

    export interface Occasion { readonly [kind]: 'occasion' }

    /** When an entity gains the component, but not when it is replaced. */
    export function OnAdd(component: ComponentDef): Occasion;
    /** Just before an entity loses the component, or is despawned with it. */
    export function OnRemove(component: ComponentDef): Occasion;
    /** When commands.trigger is given this event. */
    export function On<T>(event: EventDef<T>): Occasion;
    /** Runs a system inside the operation that causes the occasion. It changes structure only through Commands. */
    export function addObserver(occasion: Occasion, system: SystemDef): void;

    export interface TriggerInstance<T> {
        /** Where it is now, and where it began. They differ once it has bubbled. */
        readonly entity: Entity;
        readonly origin: Entity;
        readonly event: T;
        /** Keeps it from going on to the parent. */
        stop(): void;
    }

    /** What has set an observer off. To give trigger.event its type, pass the event: Trigger(Hit). */
    export function Trigger<T = any>(event?: EventDef<T>): Parameter<TriggerInstance<T>>;

    // ---- Relations

    export interface RelationDef { readonly [kind]: 'relation' }
    export interface RelationOptions {
        /** A new target replaces the old one. */
        exclusive?: boolean;
        /** A link that closes a cycle is an error. */
        acyclic?: boolean;
        /** What becomes of a source when its target is despawned. The default is 'unlink'. */
        onTargetDespawn?: 'unlink' | 'despawn';
    }

    /** A kind of link from a source entity to a target. A link goes with either end. */
    export function defineRelation(name: string, options?: RelationOptions): RelationDef;

    /** The lists are in the order linked. */
    export interface RelationsInstance {
        /** The entities that this one links to. */
        targets(source: Entity): Entity[];
        /** The entities that link to this one. */
        sources(target: Entity): Entity[];
        /** The first target, or null. */
        target(source: Entity): Entity | null;
        /** Whether the source links to the target. */
        has(source: Entity, target: Entity): boolean;
    }

    /** Lets a system read the links of a relation. */
    export function Relations(relation: RelationDef): Parameter<RelationsInstance>;

    // ---- Gizmos

    export type GizmoColor = Omit<Color, 'a'> & { a?: number };
    export interface GizmosInstance {
        line(from: Vec2, to: Vec2, color?: GizmoColor): void;
        arrow(from: Vec2, to: Vec2, color?: GizmoColor): void;
        circle(centre: Vec2, radius: number, color?: GizmoColor): void;
        rect(centre: Vec2, size: Vec2, color?: GizmoColor): void;
        text(at: Vec2, words: string, color?: GizmoColor): void;
    }

    /** Draws over the World panel. A drawing lasts until the system's schedule next runs. */
    export function Gizmos(): Parameter<GizmosInstance>;

    // ---- Queries

    /** A component in a query. Its place in a row holds a T. */
    export interface Term<T = unknown> { readonly [column]: T }
    export type Columns<Terms> = { -readonly [I in keyof Terms]: Terms[I] extends Term<infer T> ? T : never };

    /** Lets the system write the component. Each row that it visits counts as changed. */
    export function Mut<T>(component: ComponentDef<T>): Term<T>;
    /** Only entities that got the component since the system last ran. */
    export function Added<T>(term: Term<T>): Term<T> & FilterExpr;
    /** Only entities whose component was written since the system last ran, even with the same value. */
    export function Changed<T>(term: Term<T>): Term<T> & FilterExpr;
    /** Does not narrow the match. Its place in the row is null where the entity lacks it. */
    export function Optional<T>(term: Term<T>): Term<T | null>;

    export interface FilterExpr { readonly [kind]: 'filter' }

    /** A filter for entities that have all of these. For a relation, this means that the entity has a target. */
    export function With(...components: (Term | RelationDef)[]): FilterExpr;
    /** A filter for entities that have none of these. */
    export function Without(...components: (ComponentDef | RelationDef)[]): FilterExpr;
    /** A filter for entities that pass all of these filters. And() matches everything. */
    export function And(...filters: FilterExpr[]): FilterExpr;
    /** A filter for entities that pass at least one of these filters. Or() matches nothing. */
    export function Or(...filters: FilterExpr[]): FilterExpr;
    /** A filter for entities that do not pass this filter. */
    export function Not(filter: FilterExpr): FilterExpr;

    export interface QueryDef<C extends unknown[]> extends Parameter<QueryInstance<C>> {
        /** Only entities that have these too. They add nothing to the row. */
        with(...components: (Term | RelationDef)[]): QueryDef<C>;
        /** Only entities that have none of these. */
        without(...components: (ComponentDef | RelationDef)[]): QueryDef<C>;
        /** Returns a narrower query. */
        filter(filter: FilterExpr): QueryDef<C>;
    }

    export interface QueryInstance<C extends unknown[]> extends Iterable<[Entity, ...C]> {
        /** Calls the function for each row, with the entity first and then its components. */
        forEach(visit: (entity: Entity, ...components: C) => void): void;
        /** The first row, or null if there is none. */
        single(): [Entity, ...C] | null;
        /** That entity's row, or null if it does not match. */
        get(entity: Entity): [Entity, ...C] | null;
        /** How many entities match. */
        count(): number;
        /** Whether no entity matches. */
        isEmpty(): boolean;
        /** All the rows as an array, which has map, filter and sort. */
        toArray(): [Entity, ...C][];
    }

    /** The entities that have all these components, as rows of [entity, ...components]. */
    export function Query<Terms extends Term[]>(...terms: Terms): QueryDef<Columns<Terms>>;

    export interface Sequence<T> extends Iterable<T> {
        /** Calls the function for each item, in order. */
        forEach(visit: (item: T) => void): void;
        /** How many items there are. */
        count(): number;
        /** Whether there are no items. */
        isEmpty(): boolean;
        /** All the items as an array. */
        toArray(): T[];
    }

    /** The entities that lost the component, or were despawned with it, since the system last ran. */
    export function Removed(component: ComponentDef): Parameter<Sequence<Entity>>;

    // ---- Resources and events

    export interface ResMutInstance<T> {
        /** The current value. */
        get(): T;
        /** Replaces the whole value. */
        set(value: T): void;
        /** Changes the value in place. For a number or the like, return the new value. */
        modify(change: (value: T) => unknown): void;
    }

    /** Lets a system read a resource, such as Res(Time) or Res(Input). */
    export function Res<T>(resource: ResourceDef<T>): Parameter<ReadOnly<T>>;
    /** Lets a system write a resource, through get, set and modify. */
    export function ResMut<T>(resource: ResourceDef<T>): Parameter<ResMutInstance<T>>;
    /** A value that only this system sees, and that lasts from one run to the next. */
    export function Local<T>(initial: T): Parameter<ResMutInstance<T>>;

    export interface EventWriterInstance<T> {
        /** Sends one event. Readers get it in the next frame. */
        send(event: T): void;
    }

    /** Lets a system send this event, with send(data). */
    export function EventWriter<T>(event: EventDef<T>): Parameter<EventWriterInstance<T>>;
    /** The events that were sent in the last frame, in order. */
    export function EventReader<T>(event: EventDef<T>): Parameter<Sequence<T>>;

    // ---- Commands and the world

    export interface CommandsInstance {
        /** Makes a new entity. Give it components with .insert(Component, data). */
        spawn(name?: string): EntityCommands;
        /** Chooses an entity that exists, so that you can insert or remove its components. */
        entity(entity: Entity): EntityCommands;
        /** Removes the entity from the world, and its descendants too. */
        despawn(entity: Entity): this;
        /** Replaces the whole value of a resource. */
        insertResource<T>(resource: ResourceDef<T>, value: NoInfer<T>): this;
        /** Asks for a change, which applies after the next First. The last request wins. */
        setState<V extends string>(state: StateDef<V>, value: NoInfer<V>): this;
        /** Runs the event's observers. With bubble, it then goes up the entity's parents. */
        trigger<T>(event: EventDef<T>, data: NoInfer<T>, entity?: Entity, options?: { bubble?: boolean }): this;
        trigger(event: EventDef<void>): this;
    }

    export interface EntityCommands {
        /** Adds or replaces the component. What data leaves out takes its default. */
        insert<T>(component: ComponentDef<T>, data?: Data<NoInfer<T>>): this;
        /** Takes the component off the entity. */
        remove(component: ComponentDef): this;
        /** Makes the entity a child of another. Its Transform is then relative to that parent. */
        setParent(parent: Entity): this;
        /** Another name for setParent. */
        childOf(parent: Entity): this;
        /** Takes the entity away from its parent. */
        removeParent(): this;
        /** Links the entity to a target. */
        relate(relation: RelationDef, target: Entity): this;
        /** Without a target, it removes all of this entity's. */
        unrelate(relation: RelationDef, target?: Entity): this;
        /** Despawns the entity when the state leaves this value. */
        despawnOnExit<V extends string>(state: StateDef<V>, value: NoInfer<V>): this;
        /** Creates a new entity at once, with the components inserted so far. */
        id(): Entity;
    }

    /** Lets a system spawn, despawn, insert and remove. The changes wait in a queue, and apply when the system returns. */
    export function Commands(): Parameter<CommandsInstance>;

    /** Changes count at once. Those that move rows are errors inside a query loop: use Commands there. */
    export interface World {
        /** Whether the entity exists. */
        valid(entity: Entity): boolean;
        /** Whether the entity has the component. */
        has(entity: Entity, component: ComponentDef): boolean;
        /** A built-in component comes as a copy: pass it to set when you have changed it. */
        get<T>(entity: Entity, component: ComponentDef<T>): T;
        /** Like get, but null if the entity lacks the component. */
        tryGet<T>(entity: Entity, component: ComponentDef<T>): T | null;
        /** Replaces the component, or adds it. */
        set<T>(entity: Entity, component: ComponentDef<T>, data: Data<NoInfer<T>>): void;
        /** Returns what it has stored, or a copy if the component is built in. */
        insert<T>(entity: Entity, component: ComponentDef<T>, data?: Data<NoInfer<T>>): T;
        /** Makes Changed see the component. */
        markChanged(entity: Entity, component: ComponentDef): void;
        remove(entity: Entity, component: ComponentDef): void;
        spawn(name?: string): Entity;
        despawn(entity: Entity): void;
        setParent(child: Entity, parent: Entity): void;
        removeParent(entity: Entity): void;
        findEntityByName(name: string): Entity | null;
        entityCount(): number;
        /** Those that have all of the first two lists, and none of the third. */
        getEntitiesWithComponents(components: readonly ComponentDef[], alsoWith?: readonly ComponentDef[], without?: readonly ComponentDef[]): Entity[];
        /** A new list, with the oldest first. */
        getAllEntities(): Entity[];
        /** Whether it is despawned and its slot has been used again. */
        isStale(entity: Entity): boolean;
        /** The listener sees only the entity's Name. The result removes the listener. */
        onSpawn(listener: (entity: Entity) => void): () => void;
        /** The listener sees the entity whole, and children before their parent. */
        onDespawn(listener: (entity: Entity) => void): () => void;
    }

    /** Lets a system reach any entity's components, without a query. */
    export function GetWorld(): Parameter<World>;
    /** An entity that has this Name, or null. */
    export function findEntityByName(world: World, name: string): Entity | null;

    /** A plain tag. Queries do not skip it unless they ask: without(Disabled). */
    export const Disabled: ComponentDef<{}>;
    /** Removes the tag Disabled from the entity, or adds it. */
    export function setEntityActive(world: World, entity: Entity, active: boolean): void;
    /** Whether the entity lacks the tag Disabled. */
    export function isEntityActive(world: World, entity: Entity): boolean;

    // ---- Behaviors

    export interface BehaviorContext<S> {
        readonly entity: Entity;
        /** The entity's state, which the hooks may write. */
        readonly self: S;
        readonly time: Readonly<TimeData>;
        readonly input: InputState;
        readonly commands: CommandsInstance;
        readonly world: World;
        get<T>(component: ComponentDef<T>): T;
        set<T>(component: ComponentDef<T>, data: Data<NoInfer<T>>): void;
        has(component: ComponentDef): boolean;
    }

    export interface BehaviorDef<S> {
        state?: S;
        /** The default is Update. */
        schedule?: Schedule;
        metadata?: ComponentOptions<NoInfer<S>>;
        touches?: Touches | (() => Touches);
        start?(ctx: BehaviorContext<S>): void;
        update?(ctx: BehaviorContext<S>, dt: number): void;
        /** Runs once the component is gone, with its last state. */
        destroy?(ctx: BehaviorContext<S>): void;
    }

    /** Defines a component, and adds the system Behavior:name, which calls the hooks for each entity that has it. */
    export function defineBehavior<S extends object = {}>(name: string, behavior: BehaviorDef<S>): ComponentDef<S>;

    // ---- Timers

    export interface TimerHandle {
        readonly id: number;
        /** False once it has ended or been cancelled. Then elapsed and repeatCount are 0. */
        readonly isActive: boolean;
        readonly elapsed: number;
        /** The calls that have returned. */
        readonly repeatCount: number;
        cancel(): void;
        pause(): this;
        resume(): this;
        reset(): this;
    }

    export interface TimerManager {
        /** Calls the function once, after this many seconds. */
        delay(seconds: number, callback: (timer: TimerHandle) => void): TimerHandle;
        /** A maxRepeat of 0, the default, means without end. */
        interval(seconds: number, callback: (timer: TimerHandle) => void, maxRepeat?: number): TimerHandle;
        cancelAll(): void;
        readonly activeCount: number;
        /** Multiplies with Time's scale. It is never below 0. */
        timeScale: number;
    }

    /** Timers fire first in PreUpdate, oldest first, and once a frame at most. */
    export const TimerRes: ResourceDef<TimerManager>;

    // ---- Input maps

    export type Binding =
        | { kind: 'key'; code: string }
        | { kind: 'keys1d'; negative: string; positive: string }
        | { kind: 'keys2d'; up: string; down: string; left: string; right: string };
    export interface ActionDef { type: 'button' | 'axis1d' | 'axis2d'; bindings: Binding[] }

    /** Binds one key, by its code: 'Space', 'KeyW'. */
    export function Key(code: string): Binding;
    /** Binds two keys, which give -1 and 1. */
    export function Keys1D(negative: string, positive: string): Binding;
    /** Binds four keys, which give a direction. */
    export function Keys2D(up: string, down: string, left: string, right: string): Binding;
    /** An action from 0 to 1: the sum of its bindings, limited to that range. */
    export function Button(...bindings: Binding[]): ActionDef;
    /** An action from -1 to 1: the sum of its bindings, limited to that range. */
    export function Axis1D(...bindings: Binding[]): ActionDef;
    /** An action with x and y: the sum of its bindings, limited to length 1. */
    export function Axis2D(...bindings: Binding[]): ActionDef;

    /** An action that it does not have is idle. */
    export interface InputMap {
        /** For an Axis2D, its length. */
        value(action: string): number;
        /** Up is +y. */
        axis2d(action: string): Vec2;
        /** Whether its magnitude is at least 0.5. */
        down(action: string): boolean;
        pressed(action: string): boolean;
        released(action: string): boolean;
        actions(): string[];
        getBindings(action: string): Binding[];
        setBindings(action: string, bindings: readonly Binding[]): void;
    }

    /** Gives names to keys. The map is refreshed in PreUpdate, and before each fixed step. */
    export function defineInputMap(actions: Record<string, ActionDef>): InputMap;

    // ---- Plugins

    export interface Plugin {
        name?: string;
        /** The names of plugins that must have been built, and resources that must have been inserted. */
        dependencies?: readonly (string | ResourceDef<unknown>)[];
        /** Only app.addPlugins sorts by these. */
        before?: readonly string[];
        after?: readonly string[];
        build(app: App): void;
        /** Runs when all plugins are built, before Startup. */
        finish?(app: App): void;
        /** Never called here. */
        cleanup?(app: App): void;
    }

    export interface App {
        readonly world: World;
        getResource<T>(resource: ResourceDef<T>): T;
        hasResource(resource: ResourceDef<unknown>): boolean;
        insertResource<T>(resource: ResourceDef<T>, value: NoInfer<T>): App;
        addEvent<T>(event: EventDef<T>): App;
        addPlugin(plugin: Plugin): App;
        addPlugins(plugins: readonly Plugin[]): App;
        addSystem(system: SystemDef, options?: Ordering): App;
        addStartupSystem(system: SystemDef, options?: Ordering): App;
        addSystemToSchedule(schedule: ScheduleLabel, system: SystemDef, options?: Ordering): App;
        addSystemSet(set: SystemSet): App;
        addSystemSetToSchedule(schedule: ScheduleLabel, set: SystemSet): App;
    }

    /** The plugin is built once the modules have run. Its systems come before theirs. */
    export function addPlugin(plugin: Plugin): void;

    // ---- Built-in components. x goes right, y goes up, and the origin is in the middle.

    export interface TransformData {
        /** Relative to the parent. */
        position: Vec3;
        rotation: Quat;
        scale: Vec3;
        /** With the ancestors applied. The engine works these out last in PostUpdate. */
        readonly worldPosition: Readonly<Vec3>;
        readonly worldRotation: Readonly<Quat>;
        readonly worldScale: Readonly<Vec3>;
    }
    /** Where an entity is: its position, rotation and scale. x goes right, y goes up, and the origin is in the middle. */
    export const Transform: ComponentDef<TransformData>;
    /** An older name for Transform. */
    export const LocalTransform: typeof Transform;
    /** An older name for Transform. */
    export const WorldTransform: typeof Transform;

    /** Only data: nothing moves unless a system moves it. */
    export const Velocity: ComponentDef<VelocityData>;
    export interface VelocityData { linear: Vec3; angular: Vec3 }

    /** What an entity looks like: a glyph or a filled box, in a colour. It is drawn at the entity's Transform. */
    export const Sprite: ComponentDef<SpriteData>;
    export interface SpriteData {
        /** One character, or several, or several lines. Without any, the sprite fills its size. */
        glyph: string;
        size: Vec2;
        color: Color;
        pivot: Vec2;
        /** Higher layers cover lower ones. */
        layer: number;
        flipX: boolean;
        flipY: boolean;
        enabled: boolean;
        /** Only a name here. */
        texture: string;
    }

    /** Words that are drawn at the entity's Transform. */
    export const Text: ComponentDef<TextData>;
    export interface TextData { content: string; color: Color; enabled: boolean }

    /** A bar that is from 0 to 1 full. A Sprite gives it width and colour. */
    export const ProgressBar: ComponentDef<ProgressBarData>;
    export interface ProgressBarData { value: number }

    /** Chooses the part of the world that is in view. */
    export const Camera: ComponentDef<CameraData>;
    export interface CameraData {
        /** Half the visible height. */
        orthoSize: number;
        isActive: boolean;
        /** Width over height of what must stay in view, or 0. */
        aspectRatio: number;
    }

    /** What the panels call an entity. spawn('name') inserts it. */
    export const Name: ComponentDef<{ value: string }>;
    /** The entity that this one is a child of. setParent inserts it. */
    export const Parent: ComponentDef<{ entity: Entity }>;
    /** The entities that have this one as their Parent. The engine keeps the list. */
    export const Children: ComponentDef<{ entities: Entity[] }>;
    /** Hides an entity and its descendants. */
    export const Invisible: ComponentDef<{}>;

    // ---- Built-in resources

    /** The clock, in seconds: ask for Res(Time). Inside the fixed schedules, delta and elapsed are those of the fixed step. */
    export const Time: ResourceDef<TimeData>;
    export interface TimeData {
        /** The seconds since the last frame. Multiply a speed by it to get this frame's distance. */
        delta: number;
        /** The seconds since the start. */
        elapsed: number;
        /** The number of this frame. The first is 1. */
        frameCount: number;
        /** The seconds that one fixed step takes. */
        fixedDelta: number;
        fixedTick: number;
        /** The part of a fixed step that this frame's steps leave over. */
        fixedAlpha: number;
        /** Multiplies delta from the next frame on. Write it through ResMut(Time). */
        scale: number;
        /** delta without the scale. */
        unscaledDelta: number;
    }

    /** The keys and the mouse: ask for Res(Input). Keys go by DOM codes: 'KeyD', 'ArrowUp', 'Space'. Buttons are 0, 1 and 2, from the left. */
    export const Input: ResourceDef<InputState>;
    export interface InputState {
        /** True for as long as the key is held: isKeyDown('KeyD'). */
        isKeyDown(code: string): boolean;
        /** True once, when the key goes down. */
        isKeyPressed(code: string): boolean;
        /** True once, when the key comes up. */
        isKeyReleased(code: string): boolean;
        /** True for as long as the button is held. The left button is 0. */
        isMouseButtonDown(button: number): boolean;
        /** True once, when the button goes down. */
        isMouseButtonPressed(button: number): boolean;
        /** True once, when the button comes up. */
        isMouseButtonReleased(button: number): boolean;
        /** In world units. */
        getMousePosition(): Vec2;
        getScrollDelta(): Vec2;
        readonly mouseX: number;
        readonly mouseY: number;
        readonly scrollDeltaX: number;
        readonly scrollDeltaY: number;
        readonly keysDown: ReadonlySet<string>;
        readonly keysPressed: ReadonlySet<string>;
        readonly keysReleased: ReadonlySet<string>;
        readonly mouseButtons: ReadonlySet<number>;
        readonly mouseButtonsPressed: ReadonlySet<number>;
        readonly mouseButtonsReleased: ReadonlySet<number>;
        /** A terminal has no touches and no gamepads, and nothing is over the pointer. */
        readonly touchAvailable: boolean;
        readonly pointerOverUI: boolean;
        readonly touches: ReadonlyMap<number, { id: number; x: number; y: number }>;
        readonly touchesStarted: ReadonlyMap<number, { id: number; x: number; y: number }>;
        readonly touchesEnded: ReadonlySet<number>;
        readonly gamepads: ReadonlyMap<number, unknown>;
        readonly gamepadButtonThreshold: number;
        readonly gamepadDeadzone: number;
        getTouchCount(): number;
        getTouches(): Vec2[];
        getTouch(id: number): Vec2 | null;
        isTouchActive(id: number): boolean;
    }

    /** Where the mouse is, in world units. */
    export const UICameraInfo: ResourceDef<{ valid: boolean; worldMouseX: number; worldMouseY: number }>;

    /** Spawns the entities of a prefab file: ask for Res(Prefabs), and call instantiate. */
    export const Prefabs: ResourceDef<PrefabServer>;
    export interface PrefabServer {
        /** The path is relative to the project or its assets/. The entities exist when the next system runs, awaited or not. */
        instantiate(path: string, options?: InstantiateOptions): Promise<PrefabInstance>;
    }
    export interface InstantiateOptions {
        parent?: Entity;
        overrides?: (PrefabOverride | StructuralOverride)[];
        /** These two do nothing here. */
        baseUrl?: string;
        scene?: unknown;
    }
    export interface PrefabInstance {
        root: Entity;
        /** All its entities in the file's order, by numbers from 0. */
        entities: Map<number, Entity>;
    }
    export interface PrefabOverride {
        type: 'property';
        /** Without it, the root is meant. */
        prefabEntityId?: string | number;
        componentType: string;
        propertyName: string;
        value: unknown;
    }
    export type StructuralOverride = { prefabEntityId?: string | number } & (
        | { type: 'component_added' | 'component_replaced'; componentData: { type: string; data?: object } }
        | { type: 'component_removed'; componentType: string }
        | { type: 'name'; value: string }
        | { type: 'visibility'; value: boolean }
        | { type: 'metadata_set' | 'metadata_removed'; metadataKey: string; value?: unknown });

    // ---- Parts of Estella that only draw. Here they hold data and do nothing.

    export type Inert = ComponentDef<Record<string, any>>;
    /** Only Estella draws it. */
    export const Image: Inert;
    /** Only Estella draws it. */
    export const UIRect: Inert;
    /** Only Estella draws it. */
    export const UINode: Inert;
    /** Only Estella draws it. */
    export const UIVisual: Inert;
    /** Only Estella draws it. */
    export const UIMask: Inert;
    /** Only Estella draws it. */
    export const Canvas: Inert;
    /** Only Estella draws it. */
    export const ShapeRenderer: Inert;
    /** Only Estella draws it. */
    export const BitmapText: Inert;

    /** The units of a length in Estella's interface. */
    export enum DimensionUnit { Px, Percent, Auto }
    export interface Dimension { value: number; unit: DimensionUnit }
    /** A length in pixels, for Estella's interface. */
    export function px(value: number): Dimension;
    /** A length in percent, for Estella's interface. */
    export function percent(value: number): Dimension;
    /** A length that Estella's interface works out. */
    export function auto(): Dimension;

    /** The handle that stands for no texture. */
    export const INVALID_TEXTURE: string;
    /** Estella's materials. Here these functions do nothing. */
    export const Material: Record<'create' | 'createShader' | 'createInstance' | 'setUniform' | 'setBlendMode' | 'release', (...args: unknown[]) => number>;
    /** Estella's loader of textures and materials. Here it reads no file. */
    export const Assets: ResourceDef<{
        loadTexture(path: string): Promise<{ handle: string; width: number; height: number }>;
        loadMaterial(path: string): Promise<{ handle: string }>;
        releaseTexture(path: string): void;
    }>;

    export {};
}

/** Lines go to the Events panel, or to standard output in `ecs-sandbox run`. */
declare var console: Console;
interface Console {
    log(...values: unknown[]): void;
    info(...values: unknown[]): void;
    debug(...values: unknown[]): void;
    warn(...values: unknown[]): void;
    error(...values: unknown[]): void;
    assert(holds: unknown, ...values: unknown[]): void;
    table(rows: unknown): void;
    count(label?: string): void;
    group(...values: unknown[]): void;
    groupEnd(): void;
}

/** Sim time in milliseconds, so that a run repeats. Date.now and Math.random follow the sim too. */
declare var performance: Performance;
interface Performance { now(): number }

/** For `using` and `await using`. */
interface SymbolConstructor { readonly dispose: unique symbol; readonly asyncDispose: unique symbol }
interface Disposable { [Symbol.dispose](): void }
interface AsyncDisposable { [Symbol.asyncDispose](): PromiseLike<void> }

declare function structuredClone<T>(value: T): T;
declare function queueMicrotask(callback: () => void): void;
/** Fires without delay, and only while the system that set it awaits. */
declare function setTimeout(callback: (...args: any[]) => void, delay?: number, ...args: unknown[]): number;
declare function clearTimeout(id: number): void;
