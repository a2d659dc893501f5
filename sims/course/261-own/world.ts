// The sandbox only lends its screen and its clock to your ECS. This file draws a picture of the latest class
// that you show. A test sets Check.name, and then that check of checks.ts runs in place of the picture.

import { GetWorld, Res, ResMut, Sprite, Time, addSystem, defineResource, defineSystem, type World } from 'esengine';
import { CHECKS } from './checks';
import { Missing, shown, words, type Shown } from './parts';
import { COLUMNS, INKS, ROWS, latestPicture, type Label, type Picture } from './pictures';
import { WHITE, stage, thing } from './scenery';

export type { Id, Store, System, Table, Visit } from './parts';

/** Gives your classes to the picture and the tests, as in `show({ Ids, SparseSet })`. */
export function show(classes: Shown): void {
    Object.assign(shown, classes);
}

const Check = defineResource({ name: '', missing: 'nothing' }, 'Check');
const Result = defineResource<Record<string, string | boolean | number>>({}, 'Result');

/** The picture does something new after this many seconds. */
const BEAT = 1.5;

let picture: Picture | undefined;
let untilBeat = 0;

stage(null, [], (commands) => INKS.forEach((ink, i) => thing(commands, `Ink${i}`, ' ', ink, 0, 0)));

addSystem(defineSystem([ResMut(Check), ResMut(Result)], (check, result) => {
    const { name } = check.get();
    if (name === '') return;
    try {
        CHECKS[name]((what, value) => result.set({
            ...result.get(), [what]: typeof value === 'boolean' || typeof value === 'number' ? value : words(value),
        }));
    } catch (error) {
        if (!(error instanceof Missing)) throw error;
        check.get().missing = error.message;
    }
}, { name: 'check' }));

addSystem(defineSystem([Res(Time), Res(Check), GetWorld()], (time, check, world) => {
    draw(world, check.name === '' ? play(time.delta) : middle('To see the calls of this test,', 'open checks.ts, and look for', `'${check.name}'`));
}, { name: 'picture' }));

function play(delta: number): Label[] {
    untilBeat -= delta;
    const isBeat = untilBeat <= 0;
    if (isBeat) untilBeat = BEAT;
    try {
        picture ??= latestPicture();
        return picture(isBeat, delta);
    } catch (error) {
        // The tests say more about an error, and mark its line.
        const labels = error instanceof Missing ? middle('The picture needs', error.message) : middle('The picture has stopped:', String(error));
        picture = () => labels;
        return labels;
    }
}

function middle(...lines: string[]): Label[] {
    return lines.map((text, row) => [row, Math.max(0, Math.floor((COLUMNS - text.length) / 2)), text, WHITE]);
}

/** A sprite has one colour, so each ink has a sprite of its own, and they lie over one another. */
function draw(world: World, labels: Label[]): void {
    INKS.forEach((ink, i) => {
        const lines = Array.from({ length: ROWS }, () => ' '.repeat(COLUMNS));
        for (const [row, column, text, color] of labels) {
            if (lines[row] === undefined || !(column >= 0)) continue;
            const cover = color === ink ? text : ' '.repeat(text.length);
            lines[row] = (lines[row].slice(0, column) + cover + lines[row].slice(column + text.length)).slice(0, COLUMNS);
        }
        const sheet = world.findEntityByName(`Ink${i}`);
        if (sheet) world.set(sheet, Sprite, { glyph: lines.join('\n'), color: ink });
    });
}
