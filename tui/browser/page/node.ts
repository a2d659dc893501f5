// Gives the worker the globals of Node through which Go reaches files.

import { DOWNLOADS } from './disk.ts';
import { constants, type Files, resolve } from './files.ts';

type Callback = (error: unknown, result?: unknown) => void;

/** Go passes some arguments that are not needed here, and a callback after them all. */
function withCallback<Arguments extends unknown[]>(call: (...args: Arguments) => unknown) {
  return (...args: [...Arguments, Callback]) => {
    const callback = args.pop() as Callback;
    let result: unknown;
    try {
      result = call(...(args as unknown[] as Arguments));
    } catch (error) {
      callback(error);
      return;
    }
    callback(null, result);
  };
}

/** Go's runtime has set these globals already, with calls that fail. Those that we lack stay so. */
declare const fs: object, process: object, path: object;

export function installFiles(files: Files): void {
  const nothing = withCallback(() => undefined);
  Object.assign(fs, {
    constants,
    open: withCallback(files.open.bind(files)),
    close: withCallback(files.close.bind(files)),
    read: withCallback(files.read.bind(files)),
    write: withCallback(files.write.bind(files)),
    stat: withCallback(files.stat.bind(files)),
    lstat: withCallback(files.stat.bind(files)),
    fstat: withCallback(files.fstat.bind(files)),
    readdir: withCallback(files.readdir.bind(files)),
    mkdir: withCallback(files.mkdir.bind(files)),
    unlink: withCallback(files.unlink.bind(files)),
    rmdir: withCallback(files.rmdir.bind(files)),
    rename: withCallback(files.rename.bind(files)),
    utimes: withCallback(files.utimes.bind(files)),
    chmod: nothing,
    fchmod: nothing,
    writeSync: (descriptor: number, bytes: Uint8Array) => files.write(descriptor, bytes, 0, bytes.length, null),
    tryLock: files.tryLock.bind(files),
  });
  // The name of a kept run has the process's id, which keeps the runs of two tabs apart.
  Object.assign(process, { cwd: () => DOWNLOADS, pid: 1 + Math.floor(Math.random() * 1e6) });
  Object.assign(path, { resolve });
}
