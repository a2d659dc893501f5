// The file system that the Go program sees. Its names and error codes are those of Node's `fs`, which Go expects.

import { type Change, type Disk, DOWNLOADS, Entry, folderOf, isBelow, nameOf } from './disk.ts';

export const constants = { O_WRONLY: 1, O_RDWR: 2, O_CREAT: 64, O_EXCL: 128, O_TRUNC: 512, O_APPEND: 1024, O_DIRECTORY: 65536 };

const FOLDER_MODE = 0o40755;
const FILE_MODE = 0o100644;

export interface Listener {
  changed(change: Change): void;
  /** Is given all the paths that are locked here. */
  locked(paths: string[]): void;
  /** Is given a file of the downloads folder, once it is whole. */
  finished(name: string, bytes: Uint8Array<ArrayBuffer>): void;
  printed(descriptor: number, bytes: Uint8Array): void;
}

interface OpenFile {
  entry: Entry;
  path: string;
  position: number;
  appends: boolean;
  isLocked: boolean;
}

function fail(code: string): never {
  throw Object.assign(new Error(code), { code });
}

/** Returns the absolute path, without `.` and `..`. */
export function resolve(path: string): string {
  const parts: string[] = [];
  for (const part of (path.startsWith('/') ? path : `${DOWNLOADS}/${path}`).split('/')) {
    if (part === '..') {
      parts.pop();
    } else if (part !== '' && part !== '.') {
      parts.push(part);
    }
  }
  return '/' + parts.join('/');
}

function describe({ id, size, facts }: Entry) {
  const { isFolder, modified } = facts;
  return {
    ino: id, size, mode: isFolder ? FOLDER_MODE : FILE_MODE, isDirectory: () => isFolder, mtimeMs: modified, atimeMs: modified, ctimeMs: modified,
    dev: 1, nlink: 1, uid: 0, gid: 0, rdev: 0, blksize: 0, blocks: 0,
  };
}

export class Files {
  lockedElsewhere: string[] = [];
  readonly #open = new Map<number, OpenFile>();
  #nextDescriptor = 3;
  #lockedPaths = '';
  /** The files that have been written since the user last got them. */
  readonly #written = new WeakSet<Entry>();

  constructor(readonly disk: Disk, private readonly listener: Listener) {}

  open(given: string, flags: number): number {
    const path = resolve(given);
    const has = (flag: number) => (flags & flag) !== 0;
    const exists = this.disk.entries.has(path);
    const entry = has(constants.O_CREAT) && (!exists || has(constants.O_EXCL)) ? this.#create(path, false) : this.#find(path);
    if (entry.facts.isFolder ? has(constants.O_WRONLY | constants.O_RDWR) : has(constants.O_DIRECTORY)) {
      fail(entry.facts.isFolder ? 'EISDIR' : 'ENOTDIR');
    }
    if (has(constants.O_TRUNC)) {
      entry.size = 0;
      this.#noteWrite(path, entry, 0);
    }
    this.#open.set(this.#nextDescriptor, { entry, path, position: 0, appends: has(constants.O_APPEND), isLocked: false });
    return this.#nextDescriptor++;
  }

  close(descriptor: number): void {
    const { path } = this.#file(descriptor);
    this.#open.delete(descriptor);
    this.#noteLocks();
    this.#offerSoon(path);
  }

  read(descriptor: number, into: Uint8Array, offset: number, length: number, position: number | null): number {
    const file = this.#file(descriptor);
    if (file.entry.facts.isFolder) {
      fail('EISDIR');
    }
    const at = position ?? file.position;
    const bytes = file.entry.bytes.subarray(at, at + length);
    into.set(bytes, offset);
    file.position += position === null ? bytes.length : 0;
    return bytes.length;
  }

  write(descriptor: number, from: Uint8Array, offset: number, length: number, position: number | null): number {
    const bytes = from.subarray(offset, offset + length);
    if (descriptor === 1 || descriptor === 2) {
      this.listener.printed(descriptor, bytes);
      return length;
    }
    const file = this.#file(descriptor);
    // Another tab can replace a locked file while this one is asleep. Writing on would lose the data without a word.
    if (file.isLocked && this.disk.entries.get(file.path) !== file.entry) {
      fail('EIO');
    }
    const at = file.appends ? file.entry.size : (position ?? file.position);
    file.entry.write(at, bytes);
    file.position += position === null ? length : 0;
    this.#noteWrite(file.path, file.entry, at);
    return length;
  }

  stat(path: string) {
    return describe(this.#find(resolve(path)));
  }

  fstat(descriptor: number) {
    return describe(this.#file(descriptor).entry);
  }

  readdir(given: string): string[] {
    const path = resolve(given);
    return this.disk.below(path).filter((inner) => folderOf(inner) === path).map(nameOf);
  }

  mkdir(path: string): void {
    this.#create(resolve(path), true);
  }

  unlink(path: string): void {
    if (this.#find(resolve(path)).facts.isFolder) {
      fail('EISDIR');
    }
    this.#place(resolve(path), undefined);
  }

  rmdir(given: string): void {
    const path = resolve(given);
    if (!this.#find(path).facts.isFolder) {
      fail('ENOTDIR');
    }
    if (this.disk.below(path).length > 0) {
      fail('ENOTEMPTY');
    }
    this.#place(path, undefined);
  }

  rename(givenFrom: string, givenTo: string): void {
    const [from, to] = [resolve(givenFrom), resolve(givenTo)];
    const moved = this.#find(from).facts.isFolder ? [from, ...this.disk.below(from)] : [from];
    this.#findFolder(folderOf(to));
    for (const path of from === to ? [] : moved) {
      const [entry, newPath] = [this.#find(path), to + path.slice(from.length)];
      this.#place(newPath, entry);
      this.#place(path, undefined);
      [...this.#open.values()].filter((file) => file.entry === entry).forEach((file) => (file.path = newPath));
    }
    this.#noteLocks();
    this.#offerSoon(to);
  }

  /** Takes its times in seconds. */
  utimes(given: string, _read: number, modified: number): void {
    const path = resolve(given);
    const entry = this.#find(path);
    entry.facts = { ...entry.facts, modified: modified * 1000 };
    this.listener.changed(this.disk.changeOf(path, entry.size));
  }

  /** Is `flock`, which Node lacks. */
  tryLock(descriptor: number): boolean {
    const file = this.#file(descriptor);
    const isLockedHere = [...this.#open.values()].some((other) => other !== file && other.isLocked && other.entry === file.entry);
    file.isLocked = !isLockedHere && !this.lockedElsewhere.includes(file.path);
    this.#noteLocks();
    return file.isLocked;
  }

  #file(descriptor: number): OpenFile {
    return this.#open.get(descriptor) ?? fail('EBADF');
  }

  #find(path: string): Entry {
    return this.disk.entries.get(path) ?? fail('ENOENT');
  }

  #findFolder(path: string): void {
    if (!this.#find(path).facts.isFolder) {
      fail('ENOTDIR');
    }
  }

  #create(path: string, isFolder: boolean): Entry {
    if (this.disk.entries.has(path)) {
      fail('EEXIST');
    }
    this.#findFolder(folderOf(path));
    const entry = new Entry({ isFolder, modified: Date.now() });
    this.#place(path, entry);
    return entry;
  }

  #place(path: string, entry: Entry | undefined): void {
    if (entry) {
      this.disk.entries.set(path, entry);
    } else {
      this.disk.entries.delete(path);
    }
    this.listener.changed(this.disk.changeOf(path));
  }

  #noteWrite(path: string, entry: Entry, from: number): void {
    entry.facts = { isFolder: false, modified: Date.now() };
    this.#written.add(entry);
    if (this.disk.entries.get(path) === entry) {
      this.listener.changed(this.disk.changeOf(path, from));
    }
  }

  // Most locks last for one write. This waits until the program rests, so that other tabs hear only of the lasting ones.
  #noteLocks(): void {
    queueMicrotask(() => {
      const paths = [...this.#open.values()].filter((file) => file.isLocked).map((file) => file.path);
      if (paths.join('\0') !== this.#lockedPaths) {
        this.#lockedPaths = paths.join('\0');
        this.listener.locked(paths);
      }
    });
  }

  // A recording is offered when it begins, and again when it is closed, if it has grown.
  #offerSoon(path: string): void {
    queueMicrotask(() => {
      const entry = this.disk.entries.get(path);
      if (entry && isBelow(DOWNLOADS, path) && this.#written.delete(entry)) {
        this.listener.finished(nameOf(path), entry.bytes.slice());
      }
    });
  }
}
