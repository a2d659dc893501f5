import assert from 'node:assert/strict';
import { gzipSync } from 'node:zlib';
import { MENU, visiting } from './visit.ts';

const COUNTER = `import { ResMut, addSystem, defineResource, defineSystem } from 'esengine';
const Count = defineResource({ value: 0 }, 'Count');
addSystem(defineSystem([ResMut(Count)], (count) => { count.get().value += 1000; }, { name: 'count' }));
`;
const MARKUP = '<img src=//example.invalid/x onerror=alert(1)>';

visiting("a shared run opens in a second profile, apart from that one's work", async (visit) => {
  const sender = await visit.openScript('game.ts', COUNTER);
  await sender.press('Escape');
  await sender.console('goto 37');
  await sender.waitFor('frame 37 ');
  await sender.press('Control+d');
  await sender.type(`${MARKUP}\n`);
  await sender.waitFor('Copied a link');
  const link = await sender.copied('#run/');
  await sender.page.context().close();

  const second = await visit.profile('second');
  const own = await visit.openScript('game.ts', '// my own game\n', second);
  await own.press('Escape', 'q');
  await own.waitFor('earlier runs');
  const before = await own.stored();

  const guest = await visit.open(link.slice(visit.server.address.length), second);
  await guest.waitFor('frame 37 ', `Note: ${MARKUP}`, 'apart from your own work');
  await guest.console('print Count.value');
  await guest.waitFor('37000');
  await guest.press('Control+o');
  assert.doesNotMatch(await guest.waitFor('playground'), /New project|Lessons|Download my work/);
  await guest.choose('bounce');
  await guest.waitFor('▶ playing');
  await guest.drop({ name: 'game.ts', content: '// dropped' });
  await guest.waitFor('Go to your own work first');
  await guest.page.reload();
  await guest.waitFor('frame 37 ');
  assert.deepEqual(await own.stored(), before);
  await guest.page.click('#own');
  await guest.waitFor('game.ts', MENU);
  assert.ok(before.includes('// my own game'));
});

visiting('a bad link stays text, asks no other host, and leads to the menu', async (visit) => {
  const tab = await visit.open();
  const flood = gzipSync(Buffer.alloc(100 << 20)).toString('base64url');
  for (const [link, words] of [
    [`sim/${MARKUP}`, MARKUP],
    ['learn/%1b]52;c;eA==%07', String.raw`\x1b]52`],
    ['learn/--check', 'leads nowhere'],
    ['course///example.invalid/a.zip', 'only a course that lies on this site'],
    ['course/https://example.invalid/a.zip', 'could not be fetched from this site'],
    ['course/../other.zip', 'only a course that lies on this site'],
    ['run/H4sIAAAA', 'cut off or damaged'],
    [`run/${flood}`, 'larger than the limit of 16 MiB'],
  ] as const) {
    await tab.follow(`#${link}`);
    await tab.waitFor(words, 'playground');
    assert.equal(await tab.page.locator('img').count(), 0);
  }
  assert.deepEqual(visit.server.asked.filter((path) => !path.startsWith(decodeURI(new URL(visit.server.address).pathname))), []);
});
