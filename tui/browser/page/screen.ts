// The terminal on the page.

import { FitAddon } from '@xterm/addon-fit';
import { Unicode11Addon } from '@xterm/addon-unicode11';
import { WebglAddon } from '@xterm/addon-webgl';
import { Terminal } from '@xterm/xterm';
import { belongsToBrowser, report } from './keys.ts';
import type { Size } from './messages.ts';
import { followTouch } from './touch.ts';

const FONT_SIZE = 15;
const SMALLEST_FONT_SIZE = 7;
/** The sandbox is made for at least this size, so the font shrinks until it fits. */
const LEAST: Size = { columns: 80, rows: 24 };
/** The answer to "do you know the kitty keyboard protocol?", with all of its features. */
const KITTY_ANSWER = '\x1b[?31u';

export interface Listener {
  input(text: string): void;
  resized(size: Size): void;
  copy(text: string): void;
}

export class Screen {
  readonly terminal: Terminal;
  readonly #fit = new FitAddon();

  constructor(element: HTMLElement, listener: Listener) {
    const { backgroundColor: background, color: foreground, fontFamily } = getComputedStyle(element);
    const terminal = new Terminal({ allowProposedApi: true, scrollback: 0, fontFamily, theme: { background, foreground, cursor: foreground } });
    this.terminal = terminal;
    terminal.loadAddon(this.#fit);
    terminal.loadAddon(new Unicode11Addon());
    terminal.unicode.activeVersion = '11';
    terminal.open(element);
    this.#drawWithGraphicsCard();
    this.#resize();
    new ResizeObserver(() => this.#resize()).observe(element);
    followTouch(terminal);

    terminal.onData((text) => listener.input(text));
    terminal.onResize(() => listener.resized(this.size));
    terminal.attachCustomKeyEventHandler((event) => this.#takeKey(event));
    terminal.parser.registerCsiHandler({ prefix: '?', final: 'u' }, () => {
      listener.input(KITTY_ANSWER);
      return true;
    });
    terminal.parser.registerOscHandler(52, (request) => {
      const bytes = Uint8Array.from(atob(request.slice(request.indexOf(';') + 1)), (char) => char.charCodeAt(0));
      listener.copy(new TextDecoder().decode(bytes));
      return true;
    });
  }

  get size(): Size {
    return { columns: this.terminal.cols, rows: this.terminal.rows };
  }

  /** Returns whether xterm.js should handle the key too, which it does for input methods and keyboards on the screen. */
  #takeKey(event: KeyboardEvent): boolean {
    const copiesSelection = this.terminal.hasSelection() && (event.ctrlKey || event.metaKey) && event.key === 'c';
    if (event.type === 'keydown' && (copiesSelection || belongsToBrowser(event))) {
      return false;
    }
    // 229 marks a key that an input method has taken. Nothing else tells that of the first key.
    const sequence = event.type === 'keypress' || event.isComposing || event.keyCode === 229 ? undefined : report(event);
    if (sequence === undefined) {
      return true;
    }
    event.preventDefault();
    this.terminal.input(sequence, event.type === 'keydown' && !['Shift', 'Control', 'Alt'].includes(event.key));
    return false;
  }

  // Without WebGL, xterm.js draws with HTML, which is slower.
  #drawWithGraphicsCard(): void {
    if (document.createElement('canvas').getContext('webgl2', { failIfMajorPerformanceCaveat: true })) {
      const webgl = new WebglAddon();
      webgl.onContextLoss(() => webgl.dispose());
      this.terminal.loadAddon(webgl);
    }
  }

  #resize(): void {
    for (let fontSize = FONT_SIZE; fontSize >= SMALLEST_FONT_SIZE; fontSize--) {
      this.terminal.options.fontSize = fontSize;
      const room = this.#fit.proposeDimensions();
      if (!room || (room.cols >= LEAST.columns && room.rows >= LEAST.rows)) {
        break;
      }
    }
    this.#fit.fit();
  }
}
