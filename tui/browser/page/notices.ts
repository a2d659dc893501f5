// The page's own words, in rows above the terminal. They can hold a stranger's text, so they are only ever set as text.

export function element<Kind extends HTMLElement>(id: string, kind: new () => Kind): Kind {
  const found = document.getElementById(id);
  if (!(found instanceof kind)) {
    throw new Error(`index.html lacks #${id}`);
  }
  return found;
}

export interface Button {
  label: string;
  press(): void;
}

/** A row shows one notice at a time, or is hidden. */
export class Row {
  readonly #row: HTMLElement;

  constructor(id: string) {
    this.#row = element(id, HTMLElement);
  }

  get words(): string {
    return this.#row.hidden ? '' : (this.#row.firstChild?.textContent ?? '');
  }

  show(words: string, ...buttons: Button[]): void {
    this.#row.replaceChildren(Object.assign(document.createElement('p'), { textContent: words }));
    for (const { label, press } of buttons) {
      this.#row.appendChild(Object.assign(document.createElement('button'), { textContent: label })).addEventListener('click', press);
    }
    this.#row.hidden = false;
  }

  /** Shows words that the user can close. */
  tell(words: string, ...buttons: Button[]): void {
    this.show(words, ...buttons, { label: 'Close', press: () => this.hide() });
  }

  hide(): void {
    this.#row.hidden = true;
  }
}
