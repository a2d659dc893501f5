// A touch screen: a tap is a click, and a swipe turns the wheel.

import type { Terminal } from '@xterm/xterm';

const [BUTTON, WHEEL_UP, WHEEL_DOWN] = [0, 64, 65];

export function followTouch(terminal: Terminal): void {
  const cells = terminal.element?.querySelector<HTMLElement>('.xterm-screen');
  if (!cells) {
    return;
  }
  const cellOf = (event: PointerEvent) => {
    const { left, top, width, height } = cells.getBoundingClientRect();
    return { column: Math.ceil(((event.clientX - left) / width) * terminal.cols), row: Math.ceil(((event.clientY - top) / height) * terminal.rows) };
  };
  let touch: { column: number; row: number; lastRow: number; hasMoved: boolean } | undefined;
  const send = (button: number, ending: 'M' | 'm') => touch && terminal.input(`\x1b[<${button};${touch.column};${touch.row}${ending}`);

  cells.addEventListener('pointerdown', (event) => {
    const cell = cellOf(event);
    touch = event.pointerType === 'touch' ? { ...cell, lastRow: cell.row, hasMoved: false } : undefined;
    if (touch) {
      event.preventDefault(); // The browser would send a click of the mouse too, and open the keyboard.
    }
  });
  cells.addEventListener('pointermove', (event) => {
    if (!touch || event.pointerType !== 'touch') {
      return;
    }
    const { row } = cellOf(event);
    // A finger that taps can slip into the next row.
    while (Math.abs(row - touch.lastRow) > (touch.hasMoved ? 0 : 1)) {
      send(row > touch.lastRow ? WHEEL_UP : WHEEL_DOWN, 'M');
      touch.lastRow += Math.sign(row - touch.lastRow);
      touch.hasMoved = true;
    }
  });
  cells.addEventListener('pointerup', () => {
    if (touch && !touch.hasMoved) {
      send(BUTTON, 'M');
      send(BUTTON, 'm');
    }
    touch = undefined;
  });
}
