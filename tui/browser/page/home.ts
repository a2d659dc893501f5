// The visitor's files. All tabs share them, as the windows of a computer share its disk.

import { type Change, Disk, HOME, isBelow } from './disk.ts';
import { type Changed, Store } from './store.ts';

/** A run changes its files in every frame, so changes are collected for this many milliseconds. */
const SAVE_DELAY = 100;
const RETRY_DELAY = 3000;
/** How long a new tab waits to hear what the others have locked. */
const ANSWER_DELAY = 100;

type News = { is: 'saved'; changed: Changed } | { is: 'locked'; tab: number; paths: string[] } | { is: 'new tab' };

export interface Listener {
  changedElsewhere(changes: Change[]): void;
  lockedElsewhere(paths: string[]): void;
  /** Is told why the work is not being kept, or nothing once it is again. */
  trouble(reason: string | undefined): void;
}

function merge(into: Changed, path: string, from: number): void {
  into.set(path, Math.min(from, into.get(path) ?? from));
}

function explain(error: unknown): string {
  const name = error instanceof DOMException ? error.name : '';
  return { QuotaExceededError: 'its storage is full', VersionError: 'a newer version of the site has used its storage' }[name] ?? 'it refuses storage';
}

/** Until `connect` is called, the files last only as long as the page. */
export class Home {
  readonly disk = new Disk();
  readonly #tab = Math.random();
  #channel: BroadcastChannel | undefined;
  #store: Store | undefined;
  #unsaved: Changed = new Map();
  /** What each write that is under way holds. */
  readonly #saving = new Set<Changed>();
  #timer: ReturnType<typeof setTimeout> | undefined;
  #isInTrouble = false;
  #locked: string[] = [];
  readonly #lockedBy = new Map<number, string[]>();
  /** News is taken in one at a time, and only after the first reading. */
  #reading: Promise<void> = Promise.resolve();

  constructor(private readonly listener: Listener) {}

  async connect(): Promise<void> {
    this.#channel = new BroadcastChannel('ecs-sandbox');
    this.#channel.addEventListener('message', (event: MessageEvent<News>) => this.#hear(event.data));
    this.#tell({ is: 'new tab' });
    this.#reading = this.#load().catch((error: unknown) => this.#noteTrouble(explain(error)));
    await Promise.all([this.#reading, new Promise((resolve) => setTimeout(resolve, ANSWER_DELAY))]);
  }

  /** Is true while closing the tab would lose work. */
  get isAtRisk(): boolean {
    return this.#isInTrouble && this.#unsaved.size + this.#saving.size > 0;
  }

  get lockedElsewhere(): string[] {
    return [...this.#lockedBy.values()].flat();
  }

  change(change: Change): void {
    this.disk.apply(change);
    if (isBelow(HOME, change.path)) {
      merge(this.#unsaved, change.path, change.from);
      this.#timer ??= setTimeout(() => void this.save(), this.#isInTrouble ? RETRY_DELAY : SAVE_DELAY);
    }
  }

  setLocked(paths: string[]): void {
    this.#locked = paths.filter((path) => isBelow(HOME, path));
    this.#tell({ is: 'locked', tab: this.#tab, paths: this.#locked });
  }

  /** Begins to store at once, and so also works while the tab closes. */
  async save(): Promise<void> {
    clearTimeout(this.#timer);
    this.#timer = undefined;
    if (!this.#store || this.#unsaved.size === 0) {
      return;
    }
    const changed = this.#unsaved;
    // A write that is under way may still fail, and this one must then leave no gap in a file.
    this.#saving.forEach((earlier) => earlier.forEach((from, path) => merge(changed, path, from)));
    this.#unsaved = new Map();
    this.#saving.add(changed);
    try {
      await this.#store.write(this.disk, changed);
      this.#tell({ is: 'saved', changed });
      this.#noteTrouble(undefined);
    } catch (error) {
      changed.forEach((from, path) => merge(this.#unsaved, path, from));
      this.#timer ??= setTimeout(() => void this.save(), RETRY_DELAY);
      this.#noteTrouble(explain(error));
    }
    this.#saving.delete(changed);
  }

  // A store that cannot be read is not written either, since that could replace work which was never seen.
  async #load(): Promise<void> {
    const store = await Store.open();
    (await store.read()).forEach((change) => this.disk.apply(change));
    this.#store = store;
  }

  #hear(news: News): void {
    if (news.is === 'new tab') {
      this.setLocked(this.#locked);
    } else if (news.is === 'locked') {
      this.#lockedBy.set(news.tab, news.paths);
      this.listener.lockedElsewhere(this.lockedElsewhere);
    } else {
      this.#reading = this.#reading.then(() => this.#takeIn(news.changed)).catch((error: unknown) => this.#noteTrouble(explain(error)));
    }
  }

  async #takeIn(changed: Changed): Promise<void> {
    const stored = (await this.#store?.read(changed)) ?? [];
    const changes = stored.filter(({ path }) => ![this.#unsaved, ...this.#saving].some((own) => own.has(path)));
    changes.forEach((change) => this.disk.apply(change));
    this.listener.changedElsewhere(changes);
  }

  #tell(news: News): void {
    this.#channel?.postMessage(news);
  }

  #noteTrouble(reason: string | undefined): void {
    if (this.#isInTrouble !== (reason !== undefined)) {
      this.#isInTrouble = reason !== undefined;
      this.listener.trouble(reason);
    }
  }
}
