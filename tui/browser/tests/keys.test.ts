import assert from 'node:assert/strict';
import { test } from 'node:test';
import { belongsToBrowser, type KeyEvent, report } from '../page/keys.ts';

/** `held` names modifiers, such as "ctrl AltGraph". */
function key(name: string, code: string, held = '', type = 'keydown'): KeyEvent {
  const has = (modifier: string) => held.split(' ').includes(modifier);
  return { type, key: name, code, repeat: has('repeat'), shiftKey: has('shift'), altKey: has('alt'), ctrlKey: has('ctrl'), metaKey: has('meta'), getModifierState: has };
}

void test('a report has the character, the place, the phase and the text', () => {
  for (const [event, want] of [
    [key('z', 'KeyW'), '122::119;1:1;122u'],
    [key('N', 'KeyN', 'shift repeat'), '110::110;2:2;78u'],
    [key('d', 'KeyD', '', 'keyup'), '100::100;1:3u'],
    [key('P', 'KeyP', 'CapsLock'), '112::112;65:1;80u'],
    [key('ы', 'KeyS', 'ctrl'), '1099::115;5:1u'],
    [key('s', 'KeyS', 'meta'), '115::115;5:1u'],
    [key('{', 'Digit7', 'ctrl alt AltGraph'), '123::55;1:1;123u'],
    [key('|', 'Digit7', 'alt'), '124::55;1:1;124u'],
    [key('Tab', 'Tab', 'shift'), '9;2:1u'],
    [key('Shift', 'ShiftLeft', '', 'keyup'), '57441;1:3u'],
  ] as const) {
    assert.equal(report(event), `\x1b[${want}`);
  }
  assert.equal(report(key('Dead', 'Backquote')), undefined);
});

void test('the browser keeps reloading, zooming and pasting, and no more', () => {
  const kept = [key('F5', 'F5'), key('+', 'Equal', 'ctrl shift'), key('0', 'Digit0', 'ctrl'), key('v', 'KeyV', 'meta'), key('м', 'KeyV', 'ctrl')];
  const ours = [key('+', 'Equal', 'shift'), key('r', 'KeyR', 'ctrl'), key('s', 'KeyS', 'meta'), key('ArrowLeft', 'ArrowLeft', 'ctrl shift')];
  assert.deepEqual(kept.filter((event) => !belongsToBrowser(event)), []);
  assert.deepEqual(ours.filter(belongsToBrowser), []);
});
