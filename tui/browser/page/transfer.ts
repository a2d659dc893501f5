// The ways in and out of the page: files, downloads and the clipboard.

import { type Change, TEMPORARY } from './disk.ts';

/** The largest recording is as large. The program has its own limit for each kind of file. */
const MAX_BYTES = 256 << 20;
const MAX_COURSE_BYTES = 32 << 20;

function asFile(name: string, bytes: Uint8Array): Change {
  return { path: `${TEMPORARY}/${name}`, facts: { isFolder: false, modified: Date.now() }, from: 0, bytes };
}

export async function readFiles(files: File[]): Promise<Change[]> {
  if (files.reduce((size, file) => size + file.size, 0) > MAX_BYTES) {
    throw new Error(`That is more than the ${MAX_BYTES >> 20} MiB that the sandbox opens at once.`);
  }
  return Promise.all(files.map(async (file) => {
    const content = await file.arrayBuffer().catch(() => {
      throw new Error(`${file.name} cannot be read. If it is a folder, make a zip of it.`);
    });
    return asFile(file.name, new Uint8Array(content));
  }));
}

/** Returns a course's zip from the site's own folder, or nothing if it is not to be had there. */
export async function fetchCourse(address: string): Promise<Change | undefined> {
  const site = new URL('.', location.href).href;
  const url = new URL(address.split('/').map(encodeURIComponent).join('/'), site).href;
  if (!url.startsWith(site) || !/\.zip$/i.test(url)) {
    throw new Error('A link can open only a course that lies on this site, as a zip: #course/week3.zip');
  }
  let size = 0;
  const limit = new TransformStream<Uint8Array, Uint8Array>({
    transform: (chunk, stream) => ((size += chunk.length) > MAX_COURSE_BYTES ? stream.error() : stream.enqueue(chunk)),
  });
  try {
    const response = await fetch(url, { cache: 'no-cache', mode: 'same-origin' });
    return response.ok ? asFile('course.zip', new Uint8Array(await new Response(response.body?.pipeThrough(limit)).arrayBuffer())) : undefined;
  } catch (error) {
    if (size > MAX_COURSE_BYTES) {
      throw new Error(`The course is larger than the limit of ${MAX_COURSE_BYTES >> 20} MiB.`, { cause: error });
    }
    return undefined;
  }
}

export function download(name: string, bytes: Uint8Array<ArrayBuffer>): void {
  const href = URL.createObjectURL(new Blob([bytes], { type: 'application/octet-stream' }));
  Object.assign(document.createElement('a'), { href, download: name }).click();
  // The browser may ask where to save it first.
  setTimeout(() => URL.revokeObjectURL(href), 10 * 60 * 1000);
}

/** Reports whether the browser has allowed it. navigator.clipboard is missing on a site without HTTPS. */
export function copy(text: string): boolean {
  const fill = (event: ClipboardEvent) => {
    event.clipboardData?.setData('text/plain', text);
    event.preventDefault();
    event.stopPropagation();
  };
  document.addEventListener('copy', fill, { capture: true });
  const isCopied = document.execCommand('copy');
  document.removeEventListener('copy', fill, { capture: true });
  return isCopied;
}
