import assert from 'node:assert/strict';
import { MENU, source, visiting } from './visit.ts';

visiting('a learner takes a lesson, solves an exercise and hands it in', async (visit) => {
  const tab = await visit.open();
  await tab.waitFor(MENU, '▶ Start here');
  await tab.press('Enter');
  await tab.waitFor('Watch the animals');
  await tab.press('p');
  await tab.waitFor('You have reached');
  await tab.type('N');
  await tab.waitFor('One more animal');
  await tab.answer('None of these classes');
  await tab.waitFor('Each holds only half');
  await tab.type('N');
  await tab.waitFor('Watch Zip as a');
  await tab.press('p');
  await tab.waitFor(/✓ Watch Zip as a/);
  await tab.press('Space');
  await tab.waitFor('He swims or he flies');
  await tab.type('N');
  await tab.waitFor('Make Zip a flying fish');
  await tab.type('psf');
  await tab.waitFor(/✓ Make Zip a flying fish/);
  await tab.type('gs');
  await tab.waitFor('Two new kinds of animal');
  await tab.type('N');
  await tab.waitFor('What to keep');
  await tab.type('N');
  await tab.waitFor('The next lesson');

  await tab.press('Control+o');
  await tab.waitFor('why ✓');
  await tab.choose('· fall');
  await tab.waitFor('0 of 3 pass');
  await tab.type('*');
  await tab.waitFor('save and run');
  await tab.press('Control+a');
  await tab.paste(source('sims/course/031-fall/stub.ts').replace('[Query', '[Res(Time), Query').replace('(flakes)', '(time, flakes)'));
  await tab.waitFor('(time, flakes)');
  await tab.click('// TODO');
  await tab.type('transform.position.y -= flake.speed * time.delta; ');
  await tab.press('Control+s');
  await tab.waitFor('Solved.');

  await tab.page.reload();
  await tab.waitFor('✓ solved', 'flake.speed * time.delta');
  await tab.press('Control+y');
  await tab.waitFor('hand in as');
  const handIn = await tab.download(() => tab.press('Enter'));
  visit.write(handIn);
  assert.match(visit.desktop('mark', 'fall', handIn.name), /^hand-in.zip {2}3\/3/);

  await tab.page.context().close();
  await (await visit.open('', await visit.profile())).waitFor('Go on', 'why ✓', 'fall ✓');
});

visiting('links open a lesson, an exercise and a sim', async (visit) => {
  const tab = await visit.open('#learn/delta');
  await tab.waitFor(/title: (.*)/.exec(source('sims/course/080-delta.lesson'))![1]!);
  await tab.follow('#practice/fall');
  await tab.waitFor('Let it snow');
  await tab.follow('#sim/boids');
  await tab.waitFor(/^ boids +▶ playing/);
  await tab.press('q');
  await tab.waitFor(MENU);

  // The program goes elsewhere after a new link has been typed, and before the page has loaded anew.
  await tab.page.evaluate(() => history.pushState(null, '', '#sim/orbits'));
  await tab.choose('bounce');
  await tab.waitFor(/^ bounce +▶ playing/);
  await tab.page.reload();
  await tab.waitFor(/^ orbits +▶ playing/);
});

visiting("a link opens a teacher's course, which then works offline", async (visit) => {
  visit.desktop('new', 'week3/01-drop', '--exercise');
  visit.run('zip', '-qr', 'week3.zip', 'week3');
  visit.server.files.set('week3.zip', visit.read('week3.zip').content);
  const tab = await visit.open('#course/week3.zip');
  await tab.waitFor('0 of 2 pass');
  await tab.replaceCode(visit.read('week3/01-drop/answer.ts').content.toString());
  await tab.waitFor('Solved.');
  await tab.page.evaluate(async () => void (await navigator.serviceWorker.ready));
  await tab.page.context().close();

  visit.server.stop();
  const again = await visit.open('#course/week3.zip', await visit.profile('first', { offline: true }));
  await again.waitFor('✓ solved', 'the copy from your last visit');
});
