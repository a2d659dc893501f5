// The page: joins the terminal, the visitor's files and the program, and follows the link.

import type { Change } from './disk.ts';
import { Home } from './home.ts';
import { loadProgram } from './load.ts';
import { element, Row } from './notices.ts';
import { Screen } from './screen.ts';
import { Shell } from './shell.ts';
import { copy, fetchCourse, readFiles } from './transfer.ts';

const link = readLink();
/** A stranger's run gets a disk of its own, which is never joined to the visitor's. */
const isApart = /^\s*run(\/|$)/i.test(link);

const [news, problem, storage] = [new Row('news'), new Row('problem'), new Row('storage')];
const status = element('status', HTMLElement);
const usualStatus = isApart ? 'A shared run opens apart from your own work. Nothing here is kept.' : 'Your work stays in this browser.';
let shell: Shell | undefined;

const home = new Home({
  changedElsewhere: (changes) => shell?.send({ is: 'changes', changes }),
  lockedElsewhere: (paths) => shell?.send({ is: 'locked elsewhere', paths }),
  trouble(reason) {
    status.hidden = reason !== undefined;
    if (reason === undefined) {
      storage.hide();
    } else {
      storage.show(`This browser is not keeping your work: ${reason}. Download it before you close this tab.`, { label: 'Download my work', press: downloadWork });
    }
  },
});

const screen = new Screen(element('terminal', HTMLElement), {
  input: (text) => shell?.send({ is: 'input', text }),
  resized: (size) => shell?.send({ is: 'resize', size }),
  copy(text) {
    if (!copy(text)) {
      news.tell('The browser copies only after a click.', { label: 'Copy', press: () => copy(text) && news.hide() });
    }
  },
});

function readLink(): string {
  const written = location.hash.slice(1);
  try {
    return decodeURIComponent(written);
  } catch {
    return written; // The program says that it leads nowhere.
  }
}

function downloadWork(): void {
  void shell?.downloadWork();
}

function tellProblem(error: unknown): void {
  problem.tell(error instanceof Error ? error.message : String(error));
}

/** Puts files on the disk, and returns their paths. */
function takeIn(files: Change[]): string[] {
  files.forEach((file) => home.change(file));
  return files.map((file) => file.path);
}

async function open(files: File[]): Promise<void> {
  if (isApart) {
    throw new Error('Nothing is kept here. Go to your own work first, and open the file there.');
  }
  const paths = takeIn(await readFiles(files));
  if (shell && paths.length > 0) {
    news.hide();
    problem.hide();
    shell.noteUserActs();
    shell.run(['open', ...paths]);
  }
}

async function firstCommandLine(): Promise<string[]> {
  // After a reload, the browser gives back where the visitor was.
  const wayBack: unknown = history.state;
  if (Array.isArray(wayBack) && !isApart) {
    return wayBack.map(String);
  }
  const course = /^\s*course\/(.+?)\/?\s*$/i.exec(link)?.[1];
  const zip = course === undefined ? undefined : await fetchCourse(course);
  if (isApart) {
    // Go's runtime takes only some kilobytes of arguments, so the run goes by a file.
    return ['link', 'run', ...takeIn(await readFiles([new File([link.replace(/^[^/]*\/?/, '')], 'link.txt')]))];
  }
  return link === '' ? [] : ['link', link.slice(0, 200), ...takeIn(zip ? [zip] : [])];
}

function listen(): void {
  const picker = element('picker', HTMLInputElement);
  element('open', HTMLElement).addEventListener('click', () => picker.click());
  picker.addEventListener('change', () => void open([...(picker.files ?? [])]).catch(tellProblem).finally(() => (picker.value = '')));
  addEventListener('dragover', (event) => event.preventDefault());
  addEventListener('drop', (event) => {
    event.preventDefault();
    open([...(event.dataTransfer?.files ?? [])]).catch(tellProblem);
  });
  element('download', HTMLElement).addEventListener('click', downloadWork);
  element('keyboard', HTMLElement).addEventListener('click', () => screen.terminal.blur());
  // No button keeps the keys from the terminal.
  addEventListener('click', (event) => event.target instanceof HTMLButtonElement && screen.terminal.focus());
  for (const act of ['keydown', 'pointerdown']) {
    addEventListener(act, () => shell?.noteUserActs(), { capture: true });
  }

  addEventListener('hashchange', () => location.reload());
  addEventListener('beforeunload', (event) => home.isAtRisk && event.preventDefault());
  document.addEventListener('visibilitychange', () => void home.save());
  addEventListener('pagehide', () => {
    void home.save();
    home.setLocked([]);
  });
  // A page that comes back from the browser's history has missed what other tabs did.
  addEventListener('pageshow', (event) => event.persisted && location.reload());
}

async function start(): Promise<void> {
  status.textContent = usualStatus;
  element('own', HTMLElement).hidden = !isApart;
  element('open', HTMLElement).hidden = element('download', HTMLElement).hidden = isApart;
  listen();
  const module = await loadProgram(element('progress', HTMLProgressElement));
  if (!isApart) {
    await home.connect();
  }
  const args = await firstCommandLine().catch((error: unknown) => {
    tellProblem(error);
    return [];
  });
  shell = new Shell({
    module, home, screen, news, problem, isApart,
    // Once a new link has been typed, the entry in the browser's history is that link's.
    onWayBack: (wayBack) => readLink() === link && history.replaceState(wayBack, ''),
    onSlow: (isSlow) => (status.textContent = isSlow ? 'The sandbox is not answering. If that goes on, it starts again by itself.' : usualStatus),
    onScreen: () => (element('loading', HTMLElement).hidden = true),
  });
  shell.run(args);
  // A browser allows this only with HTTPS or on loopback. Without it the site works, but not offline.
  navigator.serviceWorker?.register('offline.js').catch(() => {});
}

// The browser tests read the screen through this.
Object.assign(globalThis, { terminal: screen.terminal });

start().catch((error: unknown) => {
  element('loading', HTMLElement).hidden = true;
  problem.show(`The sandbox could not start: ${error instanceof Error ? error.message : String(error)}. Check your connection, and load the page again.`);
});
