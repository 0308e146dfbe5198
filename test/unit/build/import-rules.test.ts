import { ESLint } from 'eslint';
import { expect, it } from 'vitest';
import { ROOT } from '../../../build/processes.js';

const eslint = new ESLint({ cwd: ROOT });

async function isBarred(filePath: string, code: string) {
  const [{ messages }] = await eslint.lintText(code, { filePath });
  return messages.some(({ ruleId }) => ruleId?.startsWith('no-restricted-'));
}

it.each([
  ['src-main/engines/fairness/a.ts', '../../stats/random', false],
  ['src-main/engines/fairness/a.ts', '../../store/sqlite', true],
  ['src-main/engines/a.ts', 'node:fs', true],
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
