// What a test needs: a server, empty profiles of Chromium, and the desktop program.

import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { test } from 'node:test';
import { type BrowserContext, type BrowserContextOptions, chromium } from 'playwright-core';
import { required, Server } from './server.ts';
import { type NamedFile, PATIENCE, Tab } from './tab.ts';

export const MENU = 'New project';

export class Visit {
  readonly server = new Server();
  readonly folder = mkdtempSync(join(tmpdir(), 'ecs-sandbox-'));
  /** Requests to another host, and errors of the page. Any of them fails the test. */
  readonly faults: string[] = [];
  readonly #profiles: BrowserContext[] = [];

  /** Starts a browser. The same name gives the same profile again, once that is closed. */
  async profile(name = 'first', options: BrowserContextOptions = {}): Promise<BrowserContext> {
    const profile = await chromium.launchPersistentContext(join(this.folder, name), {
      // Without a graphics card, WebGL would take most of the processor.
      args: ['--disable-3d-apis'], executablePath: required('CHROMIUM'),
      viewport: { width: 1366, height: 768 }, colorScheme: 'dark', permissions: ['clipboard-read', 'clipboard-write'], ...options,
    });
    profile.setDefaultTimeout(PATIENCE);
    const { origin } = new URL(this.server.address);
    profile.on('request', (request) => new URL(request.url()).origin === origin || this.faults.push(`a request to ${request.url()}`));
    profile.on('weberror', (error) => this.faults.push(String(error.error().stack)));
    profile.on('console', (message) => /Content.Security.Policy/.test(message.text()) && this.faults.push(message.text()));
    this.#profiles.push(profile);
    return profile;
  }

  async open(link = '', profile?: BrowserContext): Promise<Tab> {
    const page = await (profile ?? this.#profiles[0] ?? (await this.profile())).newPage();
    await page.goto(this.server.address + link);
    return new Tab(page);
  }

  /** Opens the site, and then a script in its editor. */
  async openScript(name: string, content: string, profile?: BrowserContext): Promise<Tab> {
    const tab = await this.open('', profile);
    await tab.waitFor(MENU);
    await tab.pick({ name, content });
    await tab.waitFor('save and run');
    return tab;
  }

  write({ name, content }: NamedFile): void {
    mkdirSync(dirname(join(this.folder, name)), { recursive: true });
    writeFileSync(join(this.folder, name), content);
  }

  read(name: string): NamedFile & { content: Buffer } {
    return { name, content: readFileSync(join(this.folder, name)) };
  }

  /** Runs a program in the visit's folder, and returns what it prints. */
  run(program: string, ...args: string[]): string {
    return execFileSync(program, args, { cwd: this.folder, encoding: 'utf8', stdio: 'pipe', env: { PATH: process.env['PATH'], HOME: this.folder } });
  }

  desktop(...args: string[]): string {
    return this.run(required('DESKTOP'), ...args);
  }

  async end(): Promise<void> {
    await Promise.all(this.#profiles.map((profile) => profile.close()));
    this.server.stop();
    rmSync(this.folder, { recursive: true, force: true });
  }
}

export function visiting(name: string, body: (visit: Visit) => Promise<void>): void {
  void test(name, async () => {
    const visit = new Visit();
    try {
      await visit.server.start();
      await body(visit);
      assert.deepEqual(visit.faults, []);
    } finally {
      await visit.end();
    }
  });
}

/** Returns a file of the checkout. */
export function source(path: string): string {
  return readFileSync(new URL(`../../../${path}`, import.meta.url), 'utf8');
}
