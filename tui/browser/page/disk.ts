// Files in memory. The page has one disk and its worker a copy, and changes keep the two alike.

/** Only what lies here is stored in the browser. */
export const HOME = '/home';
/** The program's current folder. What is written here becomes a download. */
export const DOWNLOADS = '/downloads';
export const TEMPORARY = '/tmp';

export interface Facts {
  isFolder: boolean;
  /** In milliseconds since 1970. */
  modified: number;
}

/** A path is gone if it has no facts. If not, it keeps its first `from` bytes, and `bytes` are all the rest. */
export interface Change {
  path: string;
  facts: Facts | undefined;
  from: number;
  bytes: Uint8Array;
}

let entriesMade = 0;

/** A file or a folder. */
export class Entry {
  /** Go tells by this number whether two files are the same. */
  readonly id = ++entriesMade;
  size = 0;
  #buffer = new Uint8Array(0);

  constructor(public facts: Facts) {}

  get bytes(): Uint8Array<ArrayBuffer> {
    return this.#buffer.subarray(0, this.size);
  }

  write(at: number, bytes: Uint8Array): void {
    this.size = Math.max(this.size, at + bytes.length);
    if (this.size > this.#buffer.length) {
      const larger = new Uint8Array(Math.max(this.size, 2 * this.#buffer.length));
      larger.set(this.#buffer);
      this.#buffer = larger;
    }
    this.#buffer.set(bytes, at);
  }
}

export class Disk {
  readonly entries = new Map<string, Entry>();

  constructor(changes: Change[] = []) {
    for (const path of ['/', HOME, DOWNLOADS, TEMPORARY]) {
      this.entries.set(path, new Entry({ isFolder: true, modified: 0 }));
    }
    changes.forEach((change) => this.apply(change));
  }

  apply({ path, facts, from, bytes }: Change): void {
    if (!facts) {
      this.entries.delete(path);
      return;
    }
    const entry = (from > 0 && this.entries.get(path)) || new Entry(facts);
    entry.facts = facts;
    entry.size = from;
    entry.write(from, bytes);
    this.entries.set(path, entry);
  }

  /** Returns the change that makes a path what it is now, on a disk that has its first `from` bytes. */
  changeOf(path: string, from = 0): Change {
    const entry = this.entries.get(path);
    return { path, facts: entry?.facts, from, bytes: entry?.bytes.slice(from) ?? new Uint8Array(0) };
  }

  everything(): Change[] {
    return [...this.entries.keys()].map((path) => this.changeOf(path));
  }

  /** Returns the paths of all that lies in a folder, at any depth. */
  below(folder: string): string[] {
    return [...this.entries.keys()].filter((path) => isBelow(folder, path));
  }
}

export function isBelow(folder: string, path: string): boolean {
  return path !== folder && (folder === '/' || path.startsWith(folder + '/'));
}

export function nameOf(path: string): string {
  return path.slice(path.lastIndexOf('/') + 1);
}

export function folderOf(path: string): string {
  return path.slice(0, path.lastIndexOf('/')) || '/';
}
