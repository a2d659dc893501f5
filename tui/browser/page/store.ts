// Keeps the home folder in IndexedDB. A file is stored in pages, so that a growing recording costs only its last one.

import { type DBSchema, type IDBPDatabase, type IDBPTransaction, openDB } from 'idb';
import type { Change, Disk, Facts } from './disk.ts';

/** The version of the format. A change to the schema or to PAGE_BYTES needs a new one, and a migration. */
const VERSION = 1;
const PAGE_BYTES = 32 * 1024;

interface Schema extends DBSchema {
  entries: { key: string; value: Facts };
  pages: { key: [path: string, page: number]; value: Uint8Array };
}

const STORES = ['entries', 'pages'] as const;

/** For each path that has changed, the first byte that differs. */
export type Changed = Map<string, number>;

function pagesFrom(path: string, page: number): IDBKeyRange {
  return IDBKeyRange.bound([path, page], [path, Infinity]);
}

function pageAt(byte: number): number {
  return Math.floor(byte / PAGE_BYTES);
}

export class Store {
  private constructor(private readonly database: IDBPDatabase<Schema>) {}

  static async open(): Promise<Store> {
    return new Store(await openDB<Schema>('ecs-sandbox', VERSION, {
      upgrade: (database) => STORES.forEach((name) => database.createObjectStore(name)),
    }));
  }

  /** Returns some paths as they are stored, or else all of them. */
  async read(changed?: Changed): Promise<Change[]> {
    const transaction = this.database.transaction(STORES);
    const wanted = changed ?? (await transaction.objectStore('entries').getAllKeys()).map((path) => [path, 0] as const);
    return Promise.all([...wanted].map(([path, from]) => readFrom(transaction, path, pageAt(from))));
  }

  /** Stores all of the changes, or none. */
  async write(disk: Disk, changed: Changed): Promise<void> {
    const transaction = this.database.transaction(STORES, 'readwrite');
    const [entries, pages] = [transaction.objectStore('entries'), transaction.objectStore('pages')];
    const requests: Promise<unknown>[] = [transaction.done];
    for (const [path, from] of changed) {
      const entry = disk.entries.get(path);
      requests.push(entry ? entries.put(entry.facts, path) : entries.delete(path), pages.delete(pagesFrom(path, pageAt(from))));
      const bytes = entry?.bytes ?? new Uint8Array();
      for (let page = pageAt(from); page * PAGE_BYTES < bytes.length; page++) {
        requests.push(pages.put(bytes.slice(page * PAGE_BYTES, (page + 1) * PAGE_BYTES), [path, page]));
      }
    }
    // Without this, the browser drops the transaction if the tab is closing.
    transaction.commit();
    await Promise.all(requests);
  }
}

async function readFrom(transaction: IDBPTransaction<Schema, typeof STORES>, path: string, firstPage: number): Promise<Change> {
  const [facts, pages] = await Promise.all([
    transaction.objectStore('entries').get(path),
    transaction.objectStore('pages').getAll(pagesFrom(path, firstPage)),
  ]);
  const bytes = new Uint8Array(pages.reduce((size, page) => size + page.length, 0));
  pages.forEach((page, i) => bytes.set(page, i * PAGE_BYTES));
  return { path, facts, from: firstPage * PAGE_BYTES, bytes };
}
