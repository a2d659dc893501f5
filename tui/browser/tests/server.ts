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

  stop(): void {
    this.#server.close();
    this.#server.closeAllConnections();
  }
}
