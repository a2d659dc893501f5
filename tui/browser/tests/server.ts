// A plain file server on loopback, with the site in a subfolder and no special headers.

import { once } from 'node:events';
import { readdirSync, readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { extname, join } from 'node:path';

const FOLDER = '/school/year 9/sandbox/';
const TYPES: Record<string, string | undefined> = { '.html': 'text/html', '.js': 'text/javascript', '.css': 'text/css' };

export function required(variable: string): string {
  const value = process.env[variable];
  if (!value) {
    throw new Error(`set ${variable}, as .ci/browser does`);
  }
  return value;
}

export class Server {
  /** A test may add files, or change them. */
  readonly files = new Map<string, Buffer>();
  /** Every path that has been asked for. */
  readonly asked: string[] = [];
  address = '';
  readonly #server = createServer((request, response) => {
    const path = decodeURIComponent(request.url ?? '');
    this.asked.push(path);
    const name = path.startsWith(FOLDER) ? path.slice(FOLDER.length) || 'index.html' : '';
    const file = this.files.get(name);
    response.writeHead(file ? 200 : 404, { 'Content-Type': TYPES[extname(name)] ?? 'application/octet-stream' }).end(file);
  });

  async start(): Promise<void> {
    for (const entry of readdirSync(required('SITE'), { withFileTypes: true }).filter((found) => found.isFile())) {
      this.files.set(entry.name, readFileSync(join(required('SITE'), entry.name)));
    }
    await once(this.#server.listen(0, '127.0.0.1'), 'listening');
    this.address = encodeURI(`http://127.0.0.1:${(this.#server.address() as AddressInfo).port}${FOLDER}`);
  }

  /** Changes some words of the page, and gives its script a new name, as a build would. The old script is gone. */
  publishNewVersion(words: string, newWords: string): void {
    const script = [...this.files.keys()].find((name) => /^page-.*\.js$/.test(name))!;
    this.files.set('page-new.js', this.files.get(script)!);
    this.files.delete(script);
    for (const name of ['index.html', 'offline.js']) {
      this.files.set(name, Buffer.from(this.files.get(name)!.toString().replace(script, 'page-new.js').replace(words, newWords)));
    }
  }

  stop(): void {
    this.#server.close();
    this.#server.closeAllConnections();
  }
}
