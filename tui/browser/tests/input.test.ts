import assert from 'node:assert/strict';
import { MENU, visiting } from './visit.ts';

const KEYS = `import { Input, Res, addSystem, defineSystem } from 'esengine';
let held = 0;
addSystem(defineSystem([Res(Input)], (input) => {
    const before = held;
    held = input.isKeyDown('KeyD') ? held + 1 : 0;
    if (held === 90) console.log('held for 90 frames');
    if (before > 0 && held === 0) console.log('let go');
}, { name: 'listen' }));
`;

visiting('a key is held until it is released, and a script steps back by line', async (visit) => {
  const tab = await visit.openScript('keys.ts', KEYS);
  await tab.press('Escape');
  await tab.waitFor('▶ playing', 'Events');
  // No repeats are sent, so only a real release can end this.
  await tab.page.keyboard.down('d');
  assert.doesNotMatch(await tab.waitFor(/listen .*held for 90 frames/), /listen .*let go/);
  await tab.page.keyboard.up('d');
  await tab.waitFor(/listen .*let go/);

  await tab.press('p');
  await tab.waitFor('paused');
  await tab.type('|');
  await tab.waitFor('keys.ts:7');
  await tab.type('|');
  await tab.waitFor('keys.ts:6');
  await tab.type('\\');
  await tab.waitFor('keys.ts:7');
});

visiting('paste, copy, an input method and resizing work', async (visit) => {
  const tab = await visit.openScript('a.ts', '// first\n');
  await tab.paste('// pasted: é 学生 \x1b[31m\r\n');
  await tab.page.keyboard.insertText('// 漢');
  await tab.waitFor('// pasted: é 学生', '// 漢');
  await tab.press('Control+a', 'Control+c');
  assert.doesNotMatch(await tab.copied('// 漢// first\n'), /[^\n -\uffff]/);

  for (const [width, height] of [[1920, 1080], [600, 400]] as const) {
    const before = (await tab.text()).split('\n').length;
    await tab.page.setViewportSize({ width, height });
    const rows = (await tab.waitUntil('another size', (text) => text.split('\n').length !== before && /\? help $/m.test(text))).split('\n');
    assert.ok(rows[0]!.length >= 80 && rows.length >= 24, `${rows[0]!.length} columns and ${rows.length} rows`);
  }
});

visiting('a finger chooses from the menu and taps a hint', async (visit) => {
  const tab = await visit.open('', await visit.profile('tablet', { viewport: { width: 820, height: 1180 }, hasTouch: true, isMobile: true }));
  await tab.waitFor(MENU);
  for (const [words, result] of [['bounce', '▶ bounce'], ['▶ bounce', '▶ playing'], ['p pause', 'paused']] as const) {
    const { x, y } = await tab.find(words);
    await tab.page.touchscreen.tap(x, y);
    await tab.waitFor(result);
  }
});
