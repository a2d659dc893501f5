import assert from 'node:assert/strict';
import { eventually } from './tab.ts';
import { MENU, source, visiting } from './visit.ts';

const ANSWER = source('sims/course/031-fall/answer.ts');

visiting('two tabs lose nothing', async (visit) => {
  const [first, second] = [await visit.open('#practice/fall'), await visit.open('#practice/rise')];
  await first.replaceCode(ANSWER);
  await second.replaceCode(source('sims/course/023-rise/answer.ts'));
  await Promise.all([first.waitFor('Solved.'), second.waitFor('Solved.')]);

  // Both change one file. The later save keeps the other's version beside its own.
  await second.follow('#practice/fall');
  await second.waitFor('✓ solved');
  await second.type('*// typed second\n');
  await second.waitFor('// typed second');
  await first.type('typed first');
  await first.press('Control+s');
  await second.waitUntil('the tests of the broken script', (text) => !text.includes('Solved.'));
  await second.press('Control+s');
  await second.waitFor('fall.theirs-1.ts');
  await first.waitFor('// typed second');

  // A run that plays in one tab is not taken over by the other.
  await first.follow('#sim/bounce');
  await first.waitFor(/frame \d{3}/);
  await second.runCommand('resume', '--list');
  await second.waitFor(/bounce +frame \d+, open now/, 'fall ✓', 'rise ✓');
  assert.match(await second.stored(), /typed first/);
});

visiting('typing, edits and projects outlast a reload and a new version of the site', async (visit) => {
  const tab = await visit.open();
  await tab.choose('New project');
  await tab.waitFor('▶ playing');
  await tab.console('spawn {"Name": {"value": "Keepsake"}}');
  await tab.console('goto 120');
  await tab.waitFor('frame 120 ');
  await tab.page.evaluate(async () => void (await navigator.serviceWorker.ready));

  visit.server.publishNewVersion('Open a file…', 'Open a new file…');
  await tab.page.reload();
  await tab.waitFor('Open a new file…', 'Resumed at', 'frame 120 ');
  await tab.console('print Keepsake.Name.value + "!"');
  await tab.waitFor('Keepsake!');
  await tab.type('*// never saved');
  await tab.waitFor('// never saved');
  const readNewest = () => tab.page.evaluate(async () => {
    const { installing, waiting, active } = await navigator.serviceWorker.ready;
    return installing || waiting || active?.state !== 'activated' ? '' : (await caches.keys()).join();
  });
  await eventually('the new version, ready for use offline', readNewest, (names) => names.includes('page-new'));

  visit.server.stop();
  await tab.page.reload();
  await tab.waitFor('Open a new file…', 'Reloaded, and replayed to frame 120');
  await tab.type('*');
  await tab.waitFor('// never saved');
});

visiting('all work goes out as a zip, and comes back in another profile', async (visit) => {
  const school = await visit.open('#practice/fall');
  await school.replaceCode(ANSWER);
  await school.waitFor('Solved.');
  await school.pick({ name: 'config.toml', content: 'version = 1\n[keys]\nhelp = ["f2"]\n' });
  await school.waitFor('f2 help');
  const work = await school.download(() => school.page.click('#download'));
  await school.page.context().close();

  const home = await visit.open('#practice/fall', await visit.profile('home'));
  await home.replaceCode('// begun at home\n');
  await home.waitFor('// begun at home');
  await home.press('Escape');
  await home.waitFor('H hint');
  await home.drop(work);
  await home.waitFor('fall ✓', 'f2 help', 'Your fall.ts is newer, and stays');
  await home.pick({ name: 'notes.docx', content: '' });
  await home.waitFor('notes.docx: the sandbox opens a script', MENU);
  assert.ok((await home.stored()).includes(ANSWER));
});

visiting('a scene, a picture and a shared run become downloads', async (visit) => {
  const tab = await visit.open('#sim/bounce');
  await tab.waitFor('▶ playing');
  await tab.console('goto 50');
  await tab.waitFor('frame 50 ');
  await tab.press('Control+u');
  const picture = await tab.download(() => tab.press('Enter'));
  assert.equal(picture.content.subarray(1, 4).toString(), 'PNG');
  visit.write(await tab.download(() => tab.console('save mine.esscene')));
  assert.match(visit.desktop('run', 'mine.esscene', '--frames', '1', '--json'), /"entities":[1-9]\d+/);
  const shared = await tab.download(() => tab.console('share mine.esrec "look here"'));
  await tab.pick(shared);
  await tab.waitFor('Note: look here', 'frame 50 ');
});

visiting('storage that is refused or full is named at once, with the download', async (visit) => {
  const refusing = await visit.profile('refusing');
  await refusing.addInitScript(() => {
    indexedDB.open = () => {
      throw new DOMException('', 'SecurityError');
    };
  });
  const tab = await visit.open('#practice/fall', refusing);
  await tab.waitFor('not keeping your work: it refuses storage');
  await tab.replaceCode(ANSWER);
  await tab.waitFor('Solved.');
  visit.write({ ...(await tab.download(() => tab.page.click('#storage button'))), name: 'work.zip' });
  assert.equal(visit.run('unzip', '-p', 'work.zip', 'ecs-practice/fall/fall.ts'), ANSWER);
  await refusing.close();

  const full = await visit.open('', await visit.profile('full'));
  const tools = await full.page.context().newCDPSession(full.page);
  const { origin } = new URL(visit.server.address);
  await tools.send('Storage.overrideQuotaForOrigin', { origin, quotaSize: 1 });
  await full.choose('New project');
  await full.waitFor('not keeping your work: its storage is full');
  await tools.send('Storage.overrideQuotaForOrigin', { origin });
  await full.waitUntil('no warning', (text) => text.includes('playing') && !text.includes('not keeping'));
  await full.page.reload();
  await full.waitFor('Resumed at');
});
