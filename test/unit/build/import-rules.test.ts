import { ESLint } from 'eslint';
import { expect, it } from 'vitest';
import { ROOT } from '../../../build/processes.js';

const eslint = new ESLint({ cwd: ROOT });

async function isBarred(filePath: string, code: string) {
  const [{ messages }] = await eslint.lintText(code, { filePath });
  return messages.some(({ ruleId }) => ruleId?.startsWith('no-restricted-'));
}

it.each([
  ['src-main/engines/findings/a.ts', '../../stats/random', false],
  ['src-main/engines/findings/a.ts', '../../store/sqlite', true],
  ['src-main/engines/a.ts', 'node:fs', true],
  ['src-main/engines/a.ts', '../editions/edition-2', true],
  ['src-main/stats/a.ts', 'jstat', true],
  ['src-main/stats/a.ts', '../engines/cases', true],
  ['src-main/store/a.ts', '../report/sign', true],
  ['src-main/store/a.ts', 'better-sqlite3', false],
  ['src-main/workbench/a.ts', 'better-sqlite3', true],
  ['src-main/workbench/a.ts', '../hosts/node/node-host', true],
  ['src-main/hosts/electron/a.ts', 'electron', false],
  ['src-main/hosts/cli/a.ts', 'electron', true],
  ['src-main/report/a.ts', 'node:https', true],
  ['src-renderer/steps/a.ts', '../../shared/format', false],
  ['src-renderer/steps/a.ts', '../../src-main/stats/random', true],
  ['shared/a.ts', 'node:path', true],
  ['shared/a.ts', 'echarts/core', true],
])('in %s, importing %s is barred: %s', async (file, source, barred) => {
  expect(await isBarred(file, `import '${source}';`)).toBe(barred);
  expect(await isBarred(file, `await import('${source}');`)).toBe(barred);
});

it('bars unseeded randomness and fetching', async () => {
  expect(await isBarred('src-main/engines/a.ts', 'Math.random();')).toBe(true);
  expect(await isBarred('src-main/report/a.ts', "fetch('');")).toBe(true);
});

it.each([
  ['src-main/stats/a.ts', 'Math.exp(1)', true],
  ['src-main/stats/a.ts', "Math['log'](2)", true],
  ['src-main/engines/a.ts', '[1].map(Math.log1p)', true],
  ['src-main/engines/a.ts', 'const { pow } = Math', true],
  ['src-main/engines/a.ts', '3 ** 0.5', true],
  ['src-main/editions/a.ts', 'let x = 3; x **= 2', true],
  ['src-main/engines/a.ts', 'Math.max(Math.sqrt(2), Math.floor(Math.PI * 3))', false],
  ['src-main/editions/edition-1/a.ts', 'Math.exp(2 ** 3)', false],
  ['src-main/report/a.ts', 'Math.exp(1)', false],
])('in %s, the arithmetic of %s is barred: %s', async (filePath, code, barred) => {
  const [{ messages }] = await eslint.lintText(code, { filePath });
  expect(messages.some(({ ruleId }) => ruleId === 'evenhand/portable-arithmetic')).toBe(barred);
});
