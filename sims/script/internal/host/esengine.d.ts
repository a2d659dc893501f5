// The module 'esengine' as ecs-sandbox provides it. Editors and tsc read this file;
// the sandbox itself does not need it.

declare module 'esengine' {
    // ---- Values

    /** An id. It is never 0, and once despawned it never becomes valid again. */
    export type Entity = number;
    export const INVALID_ENTITY: Entity;

    export interface Vec2 { x: number; y: number }
    export interface Vec3 { x: number; y: number; z: number }
    export interface Quat { x: number; y: number; z: number; w: number }
    /** Each part is from 0 to 1. A lower alpha draws dimmer. */
    export interface Color { r: number; g: number; b: number; a: number }

    export function vec2(x?: number, y?: number): Vec2;
    export function vec3(x?: number, y?: number, z?: number): Vec3;
    export function color(r?: number, g?: number, b?: number, a?: number): Color;

    /** What to lay over the defaults: objects field by field, arrays whole. */
    export type Data<T> = T extends readonly unknown[] | Function | Map<unknown, unknown> | Set<unknown> ? T
        : T extends object ? { [K in keyof T]?: Data<T[K]> } : T;

    /** A value that the system has not asked to write. */
    export type ReadOnly<T> = T extends Function ? T
        : T extends Map<infer K, infer V> ? ReadonlyMap<K, V>
        : T extends Set<infer V> ? ReadonlySet<V>
        : T extends object ? { readonly [K in keyof T]: ReadOnly<T[K]> } : T;

    // ---- Defining things

    // These keys exist only for the type checker.
    const component: unique symbol, resource: unique symbol, event: unique symbol;
    const argument: unique symbol, column: unique symbol, system: unique symbol;

    export interface ComponentDef<T = unknown> extends Term<ReadOnly<T>> { readonly [component]: T }
    export interface ResourceDef<T> { readonly [resource]: T }
    export interface EventDef<T> { readonly [event]: T }
    export interface SystemDef { readonly [system]: true }

    /** A kind of data that entities can have. Each gets its own copy of the defaults. */
    export function defineComponent<T extends object>(name: string, defaults: T): ComponentDef<T>;
    /** A component without fields. */
    export function defineTag(name: string): ComponentDef<{}>;
    /** A value of which the world has just one. Without a name, it is named after its variable. */
    export function defineResource<T>(value: T, name?: string): ResourceDef<T>;
    /** A message from system to system. It is readable throughout the next frame. */
    export function defineEvent<T = void>(name: string): EventDef<T>;

    // ---- Systems

    /** Something that a system can ask for. Its function gets a T. */
    export interface Parameter<T = unknown> { readonly [argument]: T }

    export interface SystemOptions {
        /** What the panels show, and what runBefore and runAfter refer to. */
        name?: string;
        runBefore?: readonly string[];
        runAfter?: readonly string[];
    }

    /** A function with the list of what it needs. If it is async, all later systems wait for it. */
    export function defineSystem<const P extends readonly Parameter[]>(
        parameters: P,
        run: (...args: { -readonly [I in keyof P]: P[I] extends Parameter<infer T> ? T : never }) => unknown,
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
    export function addSystemToSchedule(schedule: Schedule, system: SystemDef): void;

    // ---- Queries

    /** A component in a query. Its place in a row holds a T. */
    export interface Term<T = unknown> { readonly [column]: T }
    export type Columns<Terms> = { -readonly [I in keyof Terms]: Terms[I] extends Term<infer T> ? T : never };

    /** Lets the system write the component. Each row that it visits counts as changed. */
    export function Mut<T>(component: ComponentDef<T>): Term<T>;
    /** Only entities that got the component since the system last ran. */
    export function Added<T>(term: Term<T>): Term<T>;
    /** Only entities whose component was written since the system last ran, even with the same value. */
    export function Changed<T>(term: Term<T>): Term<T>;

    export interface QueryDef<C extends unknown[]> extends Parameter<QueryInstance<C>> {
        /** Only entities that have these too. They add nothing to the row. */
        with(...components: Term[]): QueryDef<C>;
        without(...components: ComponentDef[]): QueryDef<C>;
    }

    export interface QueryInstance<C extends unknown[]> extends Iterable<[Entity, ...C]> {
        forEach(visit: (entity: Entity, ...components: C) => void): void;
        /** The first row, or null if there is none. */
        single(): [Entity, ...C] | null;
        count(): number;
        isEmpty(): boolean;
        toArray(): [Entity, ...C][];
    }

    /** The entities that have all these components, as rows of [entity, ...components]. */
    export function Query<Terms extends Term[]>(...terms: Terms): QueryDef<Columns<Terms>>;

    export interface Sequence<T> extends Iterable<T> {
        forEach(visit: (item: T) => void): void;
        count(): number;
        isEmpty(): boolean;
        toArray(): T[];
    }

    /** The entities that lost the component, or were despawned with it, since the system last ran. */
    export function Removed(component: ComponentDef): Parameter<Sequence<Entity>>;

    // ---- Resources and events

    export interface ResMutInstance<T> {
        get(): T;
        set(value: T): void;
        /** Changes the value in place. For a number or the like, return the new value. */
        modify(change: (value: T) => unknown): void;
    }

    export function Res<T>(resource: ResourceDef<T>): Parameter<ReadOnly<T>>;
    export function ResMut<T>(resource: ResourceDef<T>): Parameter<ResMutInstance<T>>;

    export interface EventWriterInstance<T> { send(event: T): void }

    export function EventWriter<T>(event: EventDef<T>): Parameter<EventWriterInstance<T>>;
    /** The events that were sent in the last frame, in order. */
    export function EventReader<T>(event: EventDef<T>): Parameter<Sequence<T>>;

    // ---- Commands and the world

    export interface CommandsInstance {
        spawn(name?: string): EntityCommands;
        entity(entity: Entity): EntityCommands;
        /** Despawns its descendants too. */
        despawn(entity: Entity): this;
        insertResource<T>(resource: ResourceDef<T>, value: NoInfer<T>): this;
    }

    export interface EntityCommands {
        /** Adds or replaces the component. What data leaves out takes its default. */
        insert<T>(component: ComponentDef<T>, data?: Data<NoInfer<T>>): this;
        remove(component: ComponentDef): this;
        setParent(parent: Entity): this;
        /** Another name for setParent. */
        childOf(parent: Entity): this;
        removeParent(): this;
        /** Creates a new entity at once, with the components inserted so far. */
        id(): Entity;
    }

    /** Queues changes, which apply when the system returns. */
    export function Commands(): Parameter<CommandsInstance>;

    /** Changes count at once. Those that move rows are errors inside a query loop: use Commands there. */
    export interface World {
        valid(entity: Entity): boolean;
        has(entity: Entity, component: ComponentDef): boolean;
        /** A built-in component comes as a copy: pass it to set when you have changed it. */
        get<T>(entity: Entity, component: ComponentDef<T>): T;
        tryGet<T>(entity: Entity, component: ComponentDef<T>): T | null;
        /** Replaces the component, or adds it. */
        set<T>(entity: Entity, component: ComponentDef<T>, data: Data<NoInfer<T>>): void;
        insert<T>(entity: Entity, component: ComponentDef<T>, data?: Data<NoInfer<T>>): void;
        remove(entity: Entity, component: ComponentDef): void;
        spawn(name?: string): Entity;
        despawn(entity: Entity): void;
        setParent(child: Entity, parent: Entity): void;
        removeParent(entity: Entity): void;
        findEntityByName(name: string): Entity | null;
        entityCount(): number;
        getEntitiesWithComponents(components: readonly ComponentDef[]): Entity[];
    }

    export function GetWorld(): Parameter<World>;
    export function findEntityByName(world: World, name: string): Entity | null;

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
    export const Transform: ComponentDef<TransformData>;
    /** Older names for Transform. */
    export const LocalTransform: typeof Transform;
    export const WorldTransform: typeof Transform;

    /** Only data: nothing moves unless a system moves it. */
    export const Velocity: ComponentDef<VelocityData>;
    export interface VelocityData { linear: Vec3; angular: Vec3 }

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

    export const Text: ComponentDef<TextData>;
    export interface TextData { content: string; color: Color }

    /** A bar that is from 0 to 1 full. A Sprite gives it width and colour. */
    export const ProgressBar: ComponentDef<ProgressBarData>;
    export interface ProgressBarData { value: number }

    export const Camera: ComponentDef<CameraData>;
    export interface CameraData {
        /** Half the visible height. */
        orthoSize: number;
        isActive: boolean;
        /** Width over height of what must stay in view, or 0. */
        aspectRatio: number;
    }

    export const Name: ComponentDef<{ value: string }>;
    export const Parent: ComponentDef<{ entity: Entity }>;
    export const Children: ComponentDef<{ entities: Entity[] }>;
    /** Hides an entity and its descendants. */
    export const Invisible: ComponentDef<{}>;

    // ---- Built-in resources

    /** In seconds. Inside the fixed schedules, delta and elapsed are those of the fixed step. */
    export const Time: ResourceDef<TimeData>;
    export interface TimeData {
        delta: number;
        elapsed: number;
        frameCount: number;
        fixedDelta: number;
        fixedTick: number;
        /** The part of a fixed step that this frame's steps leave over. */
        fixedAlpha: number;
    }

    /** Keys go by their DOM codes: 'KeyD', 'ArrowUp', 'Space'. Mouse buttons are 0, 1 and 2, from the left. */
    export const Input: ResourceDef<InputState>;
    export interface InputState {
        isKeyDown(code: string): boolean;
        isKeyPressed(code: string): boolean;
        isKeyReleased(code: string): boolean;
        isMouseButtonDown(button: number): boolean;
        isMouseButtonPressed(button: number): boolean;
        isMouseButtonReleased(button: number): boolean;
        /** In world units. */
        getMousePosition(): Vec2;
        getScrollDelta(): Vec2;
        /** A terminal has no touches. */
        getTouchCount(): number;
        getTouches(): Vec2[];
        getTouch(id: number): Vec2 | null;
        isTouchActive(id: number): boolean;
    }

    export const UICameraInfo: ResourceDef<{ valid: boolean; worldMouseX: number; worldMouseY: number }>;

    export const Prefabs: ResourceDef<PrefabServer>;
    export interface PrefabServer {
        /** The path is relative to the project or its assets/. The entities exist when the next system runs, awaited or not. */
        instantiate(path: string, options?: { parent?: Entity; overrides?: PrefabOverride[] }): Promise<{ root: Entity }>;
    }
    export interface PrefabOverride {
        type: 'property';
        /** Without it, the root is meant. */
        prefabEntityId?: string | number;
        componentType: string;
        propertyName: string;
        value: unknown;
    }

    // ---- Parts of Estella that only draw. Here they hold data and do nothing.

    export type Inert = ComponentDef<Record<string, any>>;
    export const Image: Inert;
    export const UIRect: Inert;
    export const UINode: Inert;
    export const UIVisual: Inert;
    export const UIMask: Inert;
    export const Canvas: Inert;
    export const ShapeRenderer: Inert;
    export const BitmapText: Inert;

    export enum DimensionUnit { Px, Percent, Auto }
    export interface Dimension { value: number; unit: DimensionUnit }
    export function px(value: number): Dimension;
    export function percent(value: number): Dimension;
    export function auto(): Dimension;

    export const INVALID_TEXTURE: string;
    export const Material: Record<'create' | 'createShader' | 'createInstance' | 'setUniform' | 'setBlendMode' | 'release', (...args: unknown[]) => number>;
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
