// Fetches, unpacks and compiles the Go program, all at the same time.

import { XzReadableStream } from 'xz-decompress';

/** The build sets these. */
declare const PROGRAM_FILE: string, PROGRAM_BYTES: number;

export async function loadProgram(progress: HTMLProgressElement): Promise<WebAssembly.Module> {
  const response = await fetch(PROGRAM_FILE);
  if (!response.ok || !response.body) {
    throw new Error(`the server has answered ${response.status} for ${PROGRAM_FILE}`);
  }
  Object.assign(progress, { max: PROGRAM_BYTES, value: 0 });
  let drawn = performance.now();
  const counter = new TransformStream<Uint8Array, Uint8Array>({
    async transform(chunk, stream) {
      stream.enqueue(chunk);
      progress.value += chunk.length;
      // Unpacking keeps the page busy, so the bar gets a moment to be drawn.
      if (!document.hidden && performance.now() - drawn > 100) {
        await new Promise((resolve) => setTimeout(resolve));
        drawn = performance.now();
      }
    },
  });
  const unpacked = new XzReadableStream(response.body.pipeThrough(counter));
  return WebAssembly.compileStreaming(new Response(unpacked, { headers: { 'Content-Type': 'application/wasm' } }));
}
