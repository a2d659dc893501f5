// Turns the browser's key events into reports of the kitty keyboard protocol, which has releases. xterm.js makes none.

/** The part of a KeyboardEvent that counts. */
export type KeyEvent = Pick<KeyboardEvent, 'type' | 'key' | 'code' | 'repeat' | 'shiftKey' | 'altKey' | 'ctrlKey' | 'metaKey' | 'getModifierState'>;

/** The number and the final character of each key that types nothing. */
const NAMED: Record<string, [number, string] | undefined> = {
  Enter: [13, 'u'], Tab: [9, 'u'], Backspace: [127, 'u'], Escape: [27, 'u'],
  ArrowUp: [1, 'A'], ArrowDown: [1, 'B'], ArrowRight: [1, 'C'], ArrowLeft: [1, 'D'], Home: [1, 'H'], End: [1, 'F'],
  Insert: [2, '~'], Delete: [3, '~'], PageUp: [5, '~'], PageDown: [6, '~'],
  F1: [1, 'P'], F2: [1, 'Q'], F3: [13, '~'], F4: [1, 'S'], F6: [17, '~'], F7: [18, '~'], F8: [19, '~'], F9: [20, '~'], F10: [21, '~'],
};

const MODIFIER_KEYS: Record<string, number | undefined> = {
  ShiftLeft: 0xe061, ControlLeft: 0xe062, AltLeft: 0xe063, ShiftRight: 0xe067, ControlRight: 0xe068, AltRight: 0xe069,
};

/** What a US keyboard has at each place, apart from its letters and digits. */
const SIGNS: Record<string, string | undefined> = {
  Space: ' ', Backquote: '`', Minus: '-', Equal: '=', BracketLeft: '[', BracketRight: ']',
  Backslash: '\\', Semicolon: ';', Quote: "'", Comma: ',', Period: '.', Slash: '/',
};

const [SHIFT, ALT, CONTROL, CAPS_LOCK] = [1, 2, 4, 64];
const [PRESS, REPEAT, RELEASE] = [1, 2, 3];

/** With these letters, a Mac's Command key does what Control does. */
const COMMAND_LETTERS = /^[acfsxyz]$/i;

/** Reports whether a key is left to the browser: to reload, zoom, paste, change tabs or open its tools. */
export function belongsToBrowser(event: KeyEvent): boolean {
  const { key, ctrlKey, metaKey, shiftKey } = event;
  if (['F5', 'F11', 'F12'].includes(key) || (key === 'Insert' && shiftKey)) {
    return true;
  }
  if (metaKey) {
    return !COMMAND_LETTERS.test(key);
  }
  const isShortcut = ctrlKey && !typesWithAlt(event);
  return isShortcut && (/^([-+=_v\d]|Tab|PageUp|PageDown)$/i.test(key) || (event.code === 'KeyV' && !/^[a-z]$/i.test(key)) || (shiftKey && /^[a-z]$/i.test(key)));
}

// AltGr and a Mac's Option type signs such as { and |. Windows reports AltGr as Control and Alt.
function typesWithAlt(event: KeyEvent): boolean {
  const isOtherSign = event.altKey && isCharacter(event.key) && !/^[a-z\d]$/i.test(event.key) && event.key !== placeOf(event.code);
  return event.getModifierState('AltGraph') || isOtherSign;
}

function isCharacter(key: string): boolean {
  return /^.$/u.test(key);
}

function placeOf(code: string): string | undefined {
  return SIGNS[code] ?? /^(?:Key|Digit)(.)$/.exec(code)?.[1]?.toLowerCase();
}

/** Returns nothing for a key that is part of other input, such as a dead key. */
export function report(event: KeyEvent): string | undefined {
  const phase = event.type === 'keyup' ? RELEASE : event.repeat ? REPEAT : PRESS;
  const commands = typesWithAlt(event) ? 0 : (event.altKey ? ALT : 0) | (event.ctrlKey || event.metaKey ? CONTROL : 0);
  const modifiers = commands | (event.shiftKey ? SHIFT : 0) | (event.getModifierState('CapsLock') ? CAPS_LOCK : 0);
  const state = `${modifiers + 1}:${phase}`;
  const modifierKey = MODIFIER_KEYS[event.code];
  const named = NAMED[event.key] ?? (modifierKey && !isCharacter(event.key) ? [modifierKey, 'u'] : undefined);
  if (named) {
    return `\x1b[${named[0]};${state}${named[1]}`;
  }
  if (!isCharacter(event.key)) {
    return undefined;
  }
  const text = commands === 0 && phase !== RELEASE ? `;${event.key.codePointAt(0)}` : '';
  return `\x1b[${event.key.toLowerCase().codePointAt(0)}::${placeOf(event.code)?.codePointAt(0) ?? ''};${state}${text}u`;
}
