// An input map is a resource, named after its variable, and two systems that refresh it:
// one for the frame and one for the fixed step, which keep separate accounts of presses.

import { Input, Res, ResMut, Schedule, defineResource, defineSystem, host } from 'esengine';
import type { ActionDef, Binding, InputMap, InputState, Vec2 } from 'esengine';

function keys(usage: string, count: number, codes: string[]): string[] {
    if (codes.length !== count || codes.some((code) => typeof code !== 'string')) {
        throw new Error(`${usage} needs ${count === 1 ? 'one key code' : `${count} key codes`}, such as 'KeyW', not ${host.show(codes)}`);
    }
    for (const code of codes) host.bindKey(code);
    return codes;
}

function Key(...codes: string[]): Binding {
    const [code] = keys('Key(code)', 1, codes);
    return { kind: 'key', code };
}

function Keys1D(...codes: string[]): Binding {
    const [negative, positive] = keys('Keys1D(negative, positive)', 2, codes);
    return { kind: 'keys1d', negative, positive };
}

function Keys2D(...codes: string[]): Binding {
    const [up, down, left, right] = keys('Keys2D(up, down, left, right)', 4, codes);
    return { kind: 'keys2d', up, down, left, right };
}

function checked(type: ActionDef['type'], bindings: readonly Binding[]): Binding[] {
    for (const binding of bindings) {
        if (!['key', 'keys1d', 'keys2d'].includes(binding?.kind)) {
            throw new Error(`an action needs bindings such as Key('Space'), not ${host.show(binding)}`);
        }
        if (type === 'axis2d' && binding.kind === 'key') {
            throw new Error(`Axis2D cannot tell which way Key('${binding.code}') points. Use Keys2D(up, down, left, right)`);
        }
    }
    return bindings.map(copyOf);
}

/** Estella calls the two keys of an axis neg and pos. */
function copyOf(binding: Binding & { neg?: string; pos?: string }): Binding {
    return binding.neg && binding.pos ? Keys1D(binding.neg, binding.pos) : { ...binding };
}

const actionOf = (type: ActionDef['type']) => (...bindings: Binding[]): ActionDef => ({ type, bindings: checked(type, bindings) });

/** Sums an action's bindings, given which keys count as down, and limits the sum. */
function sum({ type, bindings }: ActionDef, isDown: (code: string) => boolean): Vec2 {
    const one = (code: string) => Number(isDown(code));
    let x = 0, y = 0;
    for (const binding of bindings) {
        if (binding.kind === 'keys2d' && type === 'axis2d') {
            x += one(binding.right) - one(binding.left);
            y += one(binding.up) - one(binding.down);
        } else if (binding.kind !== 'keys2d' && type !== 'axis2d') {
            x += binding.kind === 'key' ? one(binding.code) : one(binding.positive) - one(binding.negative);
        }
    }
    if (type === 'button') x = Math.max(0, x);
    const length = Math.max(1, Math.hypot(x, y));
    return { x: x / length, y: y / length };
}

const isOn = ({ x, y }: Vec2) => Math.hypot(x, y) >= 0.5;

/** What an action is in one frame or fixed step. held leaves out a key that has come up again since. */
const idle = () => ({ x: 0, y: 0, down: false, pressed: false, released: false, held: false });
type Reading = ReturnType<typeof idle>;
const isAtRest = (reading: Reading) => !(reading.x || reading.y || reading.released);

function isTouched({ bindings }: ActionDef, input: InputState): boolean {
    for (const binding of bindings) {
        const codes = binding.kind === 'key' ? [binding.code]
            : binding.kind === 'keys1d' ? [binding.negative, binding.positive] : [binding.up, binding.down, binding.left, binding.right];
        for (const code of codes) if (input.isKeyDown(code) || input.isKeyPressed(code)) return true;
    }
    return false;
}

function read(action: ActionDef, input: InputState, previous: Reading): Reading {
    // Most actions are at rest. Summing their keys four times took more than the rest of a small game.
    if (!isTouched(action, input)) return { x: 0, y: 0, down: false, pressed: false, released: previous.held, held: false };
    // A key can go down and come up again between two readings. That still counts as a press.
    const now = sum(action, (code) => input.isKeyDown(code) || input.isKeyPressed(code));
    const held = isOn(sum(action, (code) => input.isKeyDown(code)));
    const pressedAgain = isOn(sum(action, (code) => input.isKeyPressed(code) && input.isKeyReleased(code)))
        && !isOn(sum(action, (code) => input.isKeyDown(code) && !input.isKeyPressed(code)));
    const pressed = isOn(now) && (!previous.held || pressedAgain);
    return { ...now, down: isOn(now), pressed, released: (previous.held || pressed) && (!held || (previous.held && pressedAgain)), held };
}

class Actions implements InputMap {
    frame: Record<string, Reading> = {};
    step: Record<string, Reading> = {};
    /** Which of those two the questions are about. */
    current: 'frame' | 'step' = 'frame';
    definitions: Record<string, ActionDef> = {};

    constructor(definitions: Record<string, ActionDef>) {
        for (const [name, action] of Object.entries(definitions)) {
            if (!Array.isArray(action?.bindings)) {
                throw new Error(`the action ${name} must be a Button, an Axis1D or an Axis2D, as in Button(Key('Space')), not ${host.show(action)}`);
            }
            this.definitions[name] = actionOf(action.type)(...action.bindings);
            this.frame[name] = idle();
            this.step[name] = idle();
        }
    }

    refresh(account: 'frame' | 'step', input: InputState) {
        this.current = account;
        if (!host.hasKeys() && Object.values(this[account]).every(isAtRest)) return;
        for (const [name, action] of Object.entries(this.definitions)) this[account][name] = read(action, input, this[account][name]);
    }

    has(action: string) { return Object.hasOwn(this.definitions, action); }
    reading(action: string) { return this.has(action) ? this[this.current][action] : idle(); }

    value(action: string) {
        const { x, y } = this.reading(action);
        return this.definitions[action]?.type === 'axis2d' ? Math.hypot(x, y) : x;
    }

    axis2d(action: string) {
        const { x, y } = this.reading(action);
        return { x, y };
    }

    down(action: string) { return this.reading(action).down; }
    pressed(action: string) { return this.reading(action).pressed; }
    released(action: string) { return this.reading(action).released; }
    actions() { return Object.keys(this.definitions); }
    getBindings(action: string) { return this.has(action) ? this.definitions[action].bindings.map((binding) => ({ ...binding })) : []; }

    setBindings(action: string, bindings: readonly Binding[]) {
        if (this.has(action)) this.definitions[action].bindings = checked(this.definitions[action].type, bindings);
    }
}

function defineInputMap(definitions: Record<string, ActionDef>): InputMap {
    host.requireLoading('defineInputMap');
    if (typeof definitions !== 'object' || definitions === null) {
        throw new Error(`defineInputMap needs its actions, as in defineInputMap({ jump: Button(Key('Space')) }), not ${host.show(definitions)}`);
    }
    const actions = new Actions(definitions), resource = defineResource(actions);
    for (const [schedule, account] of [[Schedule.FixedPreUpdate, 'step'], [Schedule.PreUpdate, 'frame']] as const) {
        const name = account === 'step' ? 'refreshFixedInputMap' : 'refreshInputMap';
        host.addAhead(schedule, defineSystem([ResMut(resource), Res(Input)], (map, input) => map.get().refresh(account, input), { name }), 1);
    }
    return actions;
}

host.provide({ defineInputMap, Button: actionOf('button'), Axis1D: actionOf('axis1d'), Axis2D: actionOf('axis2d'), Key, Keys1D, Keys2D });
