import { source, visiting } from './visit.ts';

/** A script whose system `wild` runs some code once Space is pressed. */
function onSpace(code: string): string {
  return `import { Input, Res, addSystem, defineSystem } from 'esengine';
addSystem(defineSystem([Res(Input)], (input) => {
    if (input.isKeyPressed('Space')) { ${code} }
}, { name: 'wild' }));
`;
}

/** One multiplication of these takes minutes, and nothing can interrupt it. */
const UNSTOPPABLE = 'console.log(3n ** 400_000_000n > 0n);';

for (const [name, code, error] of [
  ['an endless loop', 'while (true) {}', 'running longer than the limit'],
  ['deep recursion', 'const down = (): number[] => [1].map(down).flat(); down();', 'calls nest more than'],
  ['recursion through a getter', 'const a = { get b(): number { return a.b + 1; } }; console.log(a.b);', 'calls nest more than'],
  ['a backtracking regular expression', "/^(a+)+\\1$/.test('a'.repeat(60) + '!');", /match timeout|running longer than the limit/],
] as const) {
  visiting(`${name} gets the usual error`, async (visit) => {
    const tab = await visit.openScript('wild.ts', onSpace(code));
    await tab.press('Escape');
    await tab.waitFor('▶ playing', 'Events');
    await tab.press('Space');
    await tab.waitFor(error);
    await tab.type('*\n// still here');
    await tab.waitFor('// still here');
  });
}

visiting('what cannot be stopped is named, and the run comes back paused', async (visit) => {
  const tab = await visit.openScript('wild.ts', onSpace(UNSTOPPABLE));
  await tab.press('Escape');
  await tab.console('spawn {"Name": {"value": "Keepsake"}}');
  await tab.waitFor('Keepsake', '▶ playing');
  await tab.press('Space');
  await tab.waitFor(/got stuck.* wild at wild\.ts:2/, 'paused', 'Resumed at', 'Keepsake');
});

visiting('an exercise whose script cannot be stopped comes back, and can be mended', async (visit) => {
  const answer = source('sims/course/031-fall/answer.ts');
  const tab = await visit.open('#practice/fall');
  await tab.replaceCode(answer + UNSTOPPABLE);
  await tab.waitFor(/got stuck.* the top level/, '400_000_000n', 'this script got stuck');
  await tab.replaceCode(answer);
  await tab.waitFor('Solved.');
});
