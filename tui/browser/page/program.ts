// One run of the Go program, as the page sees it: a worker, and a watch on whether it still answers.

import type { FromWorker, Start, ToWorker, Turn } from './messages.ts';

/** The build puts the worker's code here, so that a new version of the site cannot take it from an open tab. */
declare const WORKER_SOURCE: string;
const workerAddress = URL.createObjectURL(new Blob([WORKER_SOURCE], { type: 'text/javascript' }));

/** These count pings and not time, so that a computer that has slept does not look stuck. There is one ping a second. */
const SLOW_AFTER_PINGS = 3;
const STUCK_AFTER_PINGS = 12;
const MAX_PRINTED = 4000;

export interface Ending {
  how: 'quit' | 'failed' | 'crashed' | 'stuck' | 'replaced';
  /** What it has printed as errors. */
  errors: string;
  /** The last code of a script that began to run, if that was just before the end. */
  turn: Turn | undefined;
}

export interface Listener {
  message(message: FromWorker): void;
  slow?(isSlow: boolean): void;
}

export class Program {
  readonly ended: Promise<Ending>;
  readonly #worker = new Worker(workerAddress);
  readonly #watch = setInterval(() => this.#ping(), 1000);
  #resolve: (ending: Ending) => void = () => {};
  #unanswered = 0;
  #errors = '';
  #turn: Turn | undefined;
  #pongsSinceTurn = 0;

  constructor(start: Start, private readonly listener: Listener) {
    this.ended = new Promise((resolve) => (this.#resolve = resolve));
    this.#worker.addEventListener('message', (event: MessageEvent<FromWorker>) => this.#receive(event.data));
    this.#worker.addEventListener('error', (event) => {
      this.#errors ||= event.message;
      this.end('crashed');
    });
    this.send({ is: 'start', ...start });
  }

  send(message: ToWorker): void {
    // oxlint-disable-next-line unicorn/require-post-message-target-origin -- a worker has no origin to name
    this.#worker.postMessage(message);
  }

  /** Is like kill -9, which loses nothing: the program writes runs and typing as it goes. */
  end(how: Ending['how']): void {
    clearInterval(this.#watch);
    this.#worker.terminate();
    this.listener.slow?.(false);
    this.#resolve({ how, errors: this.#errors, turn: this.#turn });
  }

  #ping(): void {
    this.listener.slow?.(this.#unanswered >= SLOW_AFTER_PINGS);
    if (this.#unanswered++ === STUCK_AFTER_PINGS) {
      this.end('stuck');
    } else {
      this.send({ is: 'ping' });
    }
  }

  #receive(message: FromWorker): void {
    if (message.is === 'pong') {
      this.#unanswered = 0;
      // By now that turn has ended, or met its limit on time.
      if (++this.#pongsSinceTurn > STUCK_AFTER_PINGS) {
        this.#turn = undefined;
      }
    } else if (message.is === 'turn') {
      [this.#turn, this.#pongsSinceTurn] = [message, 0];
    } else if (message.is === 'printed' && message.isError) {
      this.#errors = (this.#errors + message.text).slice(0, MAX_PRINTED);
    } else if (message.is === 'ended') {
      this.end(message.inGoodOrder ? (message.status === 0 ? 'quit' : 'failed') : 'crashed');
    } else {
      this.listener.message(message);
    }
  }
}
