// One tab of the browser, used as a person uses it.

import { readFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Terminal } from '@xterm/xterm';
import type { Page } from 'playwright-core';

declare const terminal: Terminal | undefined;

/** Only a failure waits this long. */
export const PATIENCE = Number(process.env['PATIENCE'] ?? 120_000);

export interface NamedFile {
  name: string;
  content: Buffer | string;
}

/** Returns the text that `read` gives, once something holds for it. */
export async function eventually(what: string, read: () => Promise<string>, holds: (text: string) => boolean): Promise<string> {
  const deadline = Date.now() + PATIENCE;
  for (;;) {
    const text = await read().catch(() => ''); // The page may be loading anew.
    if (holds(text)) {
      return text;
    }
    if (Date.now() > deadline) {
      throw new Error(`never saw ${what} here:\n${text}`);
    }
    await sleep(50);
  }
}

export class Tab {
  constructor(readonly page: Page) {}

  /** Returns the terminal's rows, and then the page's own words. */
  async text(): Promise<string> {
    return this.page.evaluate(() => {
      const buffer = typeof terminal === 'object' && 'buffer' in terminal ? terminal.buffer.active : undefined;
      const rows = Array.from({ length: buffer?.length ?? 0 }, (_, y) => buffer?.getLine(y)?.translateToString(true));
      const words = [...document.querySelectorAll<HTMLElement>('.notice:not([hidden]), footer')].map((row) => row.innerText);
      return [...rows, ...words].join('\n');
    });
  }

  async waitUntil(what: string, holds: (text: string) => boolean): Promise<string> {
    return eventually(what, () => this.text(), holds);
  }

  async waitFor(...wanted: (string | RegExp)[]): Promise<string> {
    return this.waitUntil(wanted.join(' and '), (text) => wanted.every((one) => (typeof one === 'string' ? text.includes(one) : one.test(text))));
  }

  /** Types a link into the address bar, and returns once the page has loaded anew. */
  async follow(link: string): Promise<void> {
    await Promise.all([this.page.waitForEvent('load'), this.page.evaluate((hash) => void (location.hash = hash), link)]);
  }

  /** Returns what is on the clipboard, once that has some words. */
  async copied(words: string): Promise<string> {
    return eventually(`${words} on the clipboard`, () => this.page.evaluate(() => navigator.clipboard.readText()), (text) => text.includes(words));
  }

  async press(...keys: string[]): Promise<void> {
    for (const key of keys) {
      await this.page.keyboard.press(key);
    }
  }

  async type(text: string): Promise<void> {
    await this.page.keyboard.type(text);
  }

  async console(line: string): Promise<void> {
    await this.type(`:${line}\n`);
  }

  async paste(text: string): Promise<void> {
    await this.page.evaluate((copied) => navigator.clipboard.writeText(copied), text);
    await this.press('Control+v');
  }

  /** Returns the middle of the first cell of some words, in pixels. */
  async find(words: string): Promise<{ x: number; y: number }> {
    const rows = (await this.waitFor(words)).split('\n');
    const row = rows.findIndex((text) => text.includes(words));
    return this.page.evaluate(([x, y]) => {
      const { left, top, width, height } = document.querySelector('.xterm-screen')!.getBoundingClientRect();
      return { x: left + ((x + 0.5) * width) / terminal!.cols, y: top + ((y + 0.5) * height) / terminal!.rows };
    }, [rows[row]!.indexOf(words), row] as const);
  }

  async click(words: string): Promise<void> {
    const { x, y } = await this.find(words);
    await this.page.mouse.click(x, y);
  }

  /** Presses the digit of an answer in a lesson. */
  async answer(words: string): Promise<void> {
    await this.type(new RegExp(`(\\d)\\W+${words}`).exec(await this.waitFor(words))![1]!);
  }

  /** Replaces an exercise's script in the editor, and saves it. */
  async replaceCode(code: string): Promise<void> {
    await this.waitFor('* edit');
    await this.type('*');
    await this.waitFor('save and run');
    await this.press('Control+a');
    await this.paste(code);
    await this.press('Control+s');
  }

  /** Opens an item of the menu with the mouse. */
  async choose(name: string): Promise<void> {
    await this.click(` ${name}`);
    await this.waitFor(`▶ ${name}`);
    await this.press('Enter');
  }

  async pick(...files: NamedFile[]): Promise<void> {
    const [chooser] = await Promise.all([this.page.waitForEvent('filechooser'), this.page.click('#open')]);
    await chooser.setFiles(files.map(({ name, content }) => ({ name, mimeType: 'application/octet-stream', buffer: Buffer.from(content) })));
  }

  async drop({ name, content }: NamedFile): Promise<void> {
    const dataTransfer = await this.page.evaluateHandle(([fileName, bytes]) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([new Uint8Array(bytes)], fileName));
      return transfer;
    }, [name, [...Buffer.from(content)]] as const);
    await this.page.dispatchEvent('#terminal', 'drop', { dataTransfer });
  }

  /** Returns all the bytes that the browser has stored, as one text. */
  async stored(): Promise<string> {
    return this.page.evaluate(() => new Promise<string>((resolve) => {
      const opening = indexedDB.open('ecs-sandbox');
      opening.addEventListener('success', () => {
        const pages = opening.result.transaction('pages').objectStore('pages').getAll() as IDBRequest<Uint8Array[]>;
        pages.addEventListener('success', () => resolve(pages.result.map((page) => new TextDecoder().decode(page)).join('')));
      });
    }));
  }

  async download(cause: () => Promise<void>): Promise<NamedFile & { content: Buffer }> {
    const [download] = await Promise.all([this.page.waitForEvent('download'), cause()]);
    return { name: download.suggestedFilename(), content: readFileSync(await download.path()) };
  }

  /** Runs a command that needs no screen, by way of the place that a reload returns to. */
  async runCommand(...args: string[]): Promise<void> {
    await this.page.evaluate((state) => {
      history.replaceState(state, '');
      history.replaceState = () => {}; // The program that is running must not put its own place there.
    }, args);
    await this.page.reload();
  }
}
