import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import type { Download } from 'playwright-core';
import { MENU, source, visiting } from './visit.ts';

const PLAY = ['--frames', '120', '--keys', 'Enter@2,Space@5-100,KeyD@10-90,KeyW@100-120'];
const MATH = source('testdata/script/all-of-math.ts');

visiting('recordings verify in both directions between the browser and the desktop', async (visit) => {
  const functions = Object.getOwnPropertyNames(Math).filter((name) => /^[a-z]/.test(name) && !['f16round', 'sumPrecise'].includes(name));
  assert.deepEqual(functions.filter((name) => !MATH.includes(`Math.${name}(`)), []);
  visit.write({ name: 'math.ts', content: MATH });
  const sims = [...visit.desktop('list').matchAll(/^\S+/gm)].map(([name]) => name);
  assert.ok(sims.length >= 12);

  // A zip of work takes the desktop's recordings to the browser's home.
  [...sims, 'math.ts'].forEach((sim) => visit.desktop('run', sim, ...PLAY, '--seed', '5', '--record', `${sim}.esrec`));
  visit.write({ name: 'forged.esrec', content: visit.read('boids.esrec').content.toString().replace(/^seed \d+/m, 'seed 987') });
  visit.write({ name: 'ecs-sandbox-work.txt', content: 'work: 1\n' });
  visit.run('zip', '-q', 'work.zip', 'ecs-sandbox-work.txt', 'math.ts', 'forged.esrec', ...[...sims, 'math.ts'].map((sim) => `${sim}.esrec`));
  const tab = await visit.open();
  await tab.waitFor(MENU);
  await tab.pick(visit.read('work.zip'));
  await tab.waitFor('Your work is here');

  await tab.runCommand('replay', '/home/forged.esrec', '--verify');
  await tab.waitFor('first differs');
  const downloads: Download[] = [];
  tab.page.on('download', (download) => downloads.push(download));
  for (const sim of [...sims, 'math.ts']) {
    await tab.runCommand('replay', `/home/${sim}.esrec`, '--verify');
    await tab.waitFor(visit.desktop('replay', `${sim}.esrec`, '--verify').trim().replace(/^\S+/, ''));

    await tab.runCommand('run', sims.includes(sim) ? sim : `/home/${sim}`, ...PLAY, '--seed', '11', '--record', 'there.esrec');
    await tab.waitFor(MENU);
    visit.write({ name: 'there.esrec', content: readFileSync(await downloads.pop()!.path()) });
    assert.match(visit.desktop('replay', 'there.esrec', sim, '--verify'), /\b120 frames/);
  }
});
