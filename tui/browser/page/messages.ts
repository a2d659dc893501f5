// What the page and its worker say to each other.

import type { Change } from './disk.ts';

export interface Size {
  columns: number;
  rows: number;
}

export interface Start {
  module: WebAssembly.Module;
  args: string[];
  environment: Record<string, string>;
  size: Size;
  /** All that is on the disk. */
  files: Change[];
  lockedElsewhere: string[];
}

export type ToWorker =
  | ({ is: 'start' } & Start)
  | { is: 'input'; text: string }
  | { is: 'resize'; size: Size }
  | { is: 'shown' }
  | { is: 'changes'; changes: Change[] }
  | { is: 'locked elsewhere'; paths: string[] }
  | { is: 'ping' };

/** A script's code that is about to run. */
export interface Turn {
  digest: string;
  who: string;
}

export type FromWorker =
  | { is: 'output'; bytes: Uint8Array }
  | { is: 'printed'; text: string; isError: boolean }
  | { is: 'change'; change: Change }
  | { is: 'locked'; paths: string[] }
  | { is: 'download'; name: string; bytes: Uint8Array<ArrayBuffer> }
  | ({ is: 'turn' } & Turn)
  | { is: 'way back'; args: string[] }
  | { is: 'pong' }
  | { is: 'ended'; status: number; inGoodOrder: boolean };
