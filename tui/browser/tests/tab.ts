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
    const deadline = Date.now() + PATIENCE;
    for (;;) {
      const text = await this.text().catch(() => ''); // The page may be loading anew.
      if (holds(text)) {
        return text;
      }
      if (Date.now() > deadline) {
        throw new Error(`never saw ${what} here:\n${text}`);
      }
      await sleep(50);
    }
  }

  async waitFor(...wanted: (string | RegExp)[]): Promise<string> {
    return this.waitUntil(wanted.join(' and '), (text) => wanted.every((one) => (typeof one === 'string' ? text.includes(one) : one.test(text))));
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

  /** Opens an item of the menu with the mouse. */
  async choose(name: string): Promise<void> {
    const { x, y } = await this.find(` ${name}`);
    await this.page.mouse.click(x, y);
    await this.waitFor(`▶ ${name}`);
    await this.press('Enter');
  }

  async pick(...files: NamedFile[]): Promise<void> {
    const [chooser] = await Promise.all([this.page.waitForEvent('filechooser'), this.page.click('#open')]);
    await chooser.setFiles(files.map(({ name, content }) => ({ name, mimeType: 'application/octet-stream', buffer: Buffer.from(content) })));
  }

  async download(cause: () => Promise<void>): Promise<NamedFile & { content: Buffer }> {
    const [download] = await Promise.all([this.page.waitForEvent('download'), cause()]);
    return { name: download.suggestedFilename(), content: readFileSync(await download.path()) };
  }

  /** Runs a command that needs no screen, by way of the place that a reload returns to. */
  async runCommand(...args: string[]): Promise<void> {
    await this.page.evaluate((state) => history.replaceState(state, ''), args);
    await this.page.reload();
  }
}
