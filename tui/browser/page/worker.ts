// Runs the Go program once, away from the page, so that the page can end it however stuck it is.

// oxlint-disable-next-line import/no-unassigned-import -- it defines Go
import 'go-runtime';
import { Disk } from './disk.ts';
import { Files } from './files.ts';
import type { FromWorker, Start, ToWorker } from './messages.ts';
import { installFiles } from './node.ts';

declare class Go {
  argv: string[];
  env: Record<string, string>;
  exit: (status: number) => void;
  importObject: WebAssembly.Imports;
  run(instance: WebAssembly.Instance): Promise<void>;
}

function send(message: FromWorker): void {
  postMessage(message);
}

const decoder = new TextDecoder();

const files = new Files(new Disk(), {
  changed: (change) => send({ is: 'change', change }),
  locked: (paths) => send({ is: 'locked', paths }),
  finished: (name, bytes) => send({ is: 'download', name, bytes }),
  printed: (descriptor, bytes) => send({ is: 'printed', text: decoder.decode(bytes, { stream: true }), isError: descriptor === 2 }),
});

/** The Go program's callbacks, once it has a screen. Input waits until then. */
let terminal: { onInput(text: string): void; onResize(): void; onShown(): void } | undefined;
let typedAhead = '';
let inGoodOrder = false;
let hasEnded = false;

// A message to oneself comes back after the events that are waiting. setTimeout would add 4 ms.
const events = new MessageChannel();

/** What the package tab calls. */
const page = {
  columns: 0,
  rows: 0,
  listen(onInput: (text: string) => void, onResize: () => void, onShown: () => void) {
    terminal = { onInput, onResize, onShown };
    queueMicrotask(() => onInput(typedAhead));
  },
  show: (bytes: Uint8Array) => send({ is: 'output', bytes }),
  afterEvents(resume: () => void) {
    events.port1.addEventListener('message', () => hasEnded || resume(), { once: true });
    events.port1.start();
    events.port2.postMessage(null);
  },
  noteTurn: (digest: string, who: string) => send({ is: 'turn', digest, who }),
  noteReturn: (args: string[]) => send({ is: 'way back', args }),
  noteEnd: () => (inGoodOrder = true),
};

async function start(given: Start): Promise<void> {
  given.files.forEach((change) => files.disk.apply(change));
  files.lockedElsewhere = given.lockedElsewhere;
  installFiles(files);
  Object.assign(globalThis, { page: Object.assign(page, given.size) });
  const go = new Go();
  go.argv = ['ecs-sandbox', ...given.args];
  go.env = given.environment;
  go.exit = (status) => {
    hasEnded = true;
    // The last files to be closed are still to be offered.
    queueMicrotask(() => send({ is: 'ended', status, inGoodOrder }));
  };
  await go.run(await WebAssembly.instantiate(given.module, go.importObject));
}

function receive(message: ToWorker): void {
  switch (message.is) {
    case 'start':
      start(message).catch(reportError);
      break;
    case 'input':
      if (terminal) {
        terminal.onInput(message.text);
      } else {
        typedAhead += message.text;
      }
      break;
    case 'resize':
      Object.assign(page, message.size);
      terminal?.onResize();
      break;
    case 'shown':
      terminal?.onShown();
      break;
    case 'changes':
      message.changes.forEach((change) => files.disk.apply(change));
      break;
    case 'locked elsewhere':
      files.lockedElsewhere = message.paths;
      break;
    case 'ping':
      send({ is: 'pong' });
  }
}

addEventListener('message', (event: MessageEvent<ToWorker>) => hasEnded || receive(event.data));
