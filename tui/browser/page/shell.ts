// Does what a shell and its user do on a desktop: starts the program, and starts it again when it has ended.

import { HOME } from './disk.ts';
import type { Home } from './home.ts';
import type { FromWorker, Start, ToWorker } from './messages.ts';
import type { Row } from './notices.ts';
import { type Ending, Program } from './program.ts';
import type { Screen } from './screen.ts';
import { download } from './transfer.ts';

const MENU: string[] = [];
/** After a failure, the program goes back to where it was, then to the menu, and then gives up. */
const MAX_FAILURES = 3;

export interface Parts {
  module: WebAssembly.Module;
  home: Home;
  screen: Screen;
  news: Row;
  problem: Row;
  /** Is true if nothing is kept. */
  isApart: boolean;
  onWayBack(args: string[]): void;
  onSlow(isSlow: boolean): void;
  onScreen(): void;
}

export class Shell {
  #program: Program | undefined;
  /** The command line that leads to where the user is. */
  #wayBack = MENU;
  /** Counts those since the user last did something. */
  #failures = 0;
  /** The digest of a script that must not run again. */
  #stuckScript = '';

  constructor(private readonly parts: Parts) {}

  send(message: ToWorker): void {
    this.#program?.send(message);
  }

  noteUserActs(): void {
    this.#failures = 0;
  }

  /** Ends the program that is running, if any, and starts it anew. */
  run(args: string[]): void {
    const { home, screen, onSlow } = this.parts;
    this.#program?.end('replaced');
    home.setLocked([]);
    const program: Program = new Program(this.#start(args), { message: (message) => this.#receive(program, message), slow: onSlow });
    this.#program = program;
    // The old program may have stopped in the middle of a sequence.
    screen.terminal.write('\x18\x1b[?2026l');
    screen.terminal.focus();
    void program.ended.then((ending) => this.#goOn(ending));
  }

  /** Packs in a second worker, which also works while the first is stuck. */
  async downloadWork(): Promise<void> {
    const name = `ecs-sandbox-work-${new Date().toLocaleDateString('sv')}.zip`;
    const packer = new Program(this.#start(['pack', name], (path) => path.startsWith(HOME)), {
      message: (message) => message.is === 'download' && download(message.name, message.bytes),
    });
    const ending = await packer.ended;
    if (ending.how !== 'quit') {
      this.parts.problem.tell(`Your work could not be packed. ${describe(ending)}`);
    }
  }

  #start(args: string[], isWanted = (_path: string) => true): Start {
    const { module, home, screen, isApart } = this.parts;
    const environment = {
      HOME, XDG_CONFIG_HOME: `${HOME}/.config`, TERM: 'xterm-256color', COLORTERM: 'truecolor', LANG: 'C.UTF-8',
      // A browser ends a tab that takes much more.
      GOMEMLIMIT: '1GiB',
      ECS_SANDBOX_SITE: location.origin + location.pathname, ECS_SANDBOX_STUCK: this.#stuckScript, ECS_SANDBOX_APART: String(isApart),
    };
    const files = home.disk.everything().filter(({ path }) => isWanted(path));
    return { module, args, environment, size: screen.size, files, lockedElsewhere: home.lockedElsewhere };
  }

  #receive(program: Program, message: FromWorker): void {
    const { home, screen, news, onWayBack, onScreen } = this.parts;
    switch (message.is) {
      case 'output':
        screen.terminal.write(message.bytes, () => program.send({ is: 'shown' }));
        break;
      case 'printed':
        news.tell(news.words + message.text);
        break;
      case 'change':
        home.change(message.change);
        break;
      case 'locked':
        home.setLocked(message.paths);
        break;
      case 'download':
        download(message.name, message.bytes);
        break;
      case 'way back':
        this.#wayBack = message.args;
        onWayBack(message.args);
        onScreen();
        break;
      default:
    }
  }

  #goOn(ending: Ending): void {
    const { problem, onScreen } = this.parts;
    if (ending.how === 'replaced') {
      return;
    }
    if (ending.how === 'quit') {
      this.run(MENU);
      return;
    }
    this.#failures++;
    // A kept run comes back paused, before the frame that failed. Anything else would run that code again at once.
    const comesBackPaused = this.#wayBack[0] === 'resume' && this.#failures === 1;
    if (ending.how !== 'failed' && ending.turn && !comesBackPaused) {
      this.#stuckScript = ending.turn.digest;
    }
    const goesOn = this.#failures < MAX_FAILURES;
    if (this.#failures === 1 || !goesOn) {
      const outcome = goesOn ? 'It has started again, with your work.' : 'It cannot start. Download your work, and load the page again.';
      problem.tell(ending.how === 'failed' && goesOn ? describe(ending) : `${describe(ending)}\n${outcome}`);
    }
    if (goesOn) {
      this.run(this.#failures === 1 ? this.#wayBack : MENU);
    } else {
      onScreen();
    }
  }
}

function describe({ how, errors, turn }: Ending): string {
  const words = errors.replace(/^ecs-sandbox: /, '').trim();
  if (how === 'failed') {
    return words;
  }
  console.error(errors); // The whole traceback is for a bug report.
  const cause = how === 'stuck' ? 'got stuck in one operation that cannot be stopped' : `has crashed: ${words.split('\n')[0]}`;
  return `The sandbox ${cause}.${turn ? ` The last code to run was ${turn.who}. Is an array, a string or a BigInt huge, or is some data nested very deep?` : ''}`;
}
