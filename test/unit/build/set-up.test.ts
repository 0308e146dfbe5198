import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, it, onTestFinished } from 'vitest';
import { sandboxAdvice } from '../../../build/electron-binary.js';
import { LOADED, onlyBundled } from '../../../build/packages';
import { ROOT } from '../../../build/processes.js';
import { missingPackages } from '../../../build/set-up.js';
import lock from '../../../package-lock.json';
import { builtPath } from '../../support/built';
import { scratchFolder } from '../../support/scratch';

it('asks for an install only when a required package is absent or of another version', () => {
  const root = mkdtempSync(join(tmpdir(), 'evenhand-set-up-'));
  onTestFinished(() => rmSync(root, { recursive: true }));
  const install = (path: string, version: string) => {
    mkdirSync(join(root, path), { recursive: true });
    writeFileSync(join(root, path, 'package.json'), JSON.stringify({ version }));
  };
  const packages = {
    '': { version: '0.1.0' },
    'node_modules/outer': { version: '1.0.0' },
    'node_modules/outer/node_modules/inner': { version: '2.0.0' },
    'node_modules/other-platform': { version: '1.0.0', optional: true },
  };
  writeFileSync(join(root, 'package-lock.json'), JSON.stringify({ packages }));

  expect(missingPackages(root)).toEqual(['outer', 'inner']);
  install('node_modules/outer', '1.0.0');
  install('node_modules/outer/node_modules/inner', '1.9.0');
  expect(missingPackages(root)).toEqual(['inner']);
  install('node_modules/outer/node_modules/inner', '2.0.0');
  expect(missingPackages(root)).toEqual([]);
});

it("locks the build tools' binaries for every platform, and no registry's address", () => {
  const text = readFileSync(join(ROOT, 'package-lock.json'), 'utf8');
  for (const platform of ['linux-x64', 'win32-x64', 'darwin-arm64', 'darwin-x64']) {
    for (const tool of ['@esbuild/', '@rolldown/binding-', 'lightningcss-']) {
      expect(text).toContain(`"node_modules/${tool}${platform}`);
    }
  }
  expect(text).not.toContain('"resolved"');
});

it('lists every package that is in a bundle among what ships, and leaves none that is loaded out of an installer', () => {
  const shipped = Object.entries<{ dev?: boolean }>(lock.packages)
    .filter(([, { dev }]) => !dev)
    .map(([path]) => path.replace(/.*node_modules\//, ''));
  for (const half of ['main', 'renderer']) {
    const licences = readFileSync(builtPath(`${half}/third-party-licences.md`), 'utf8');
    const bundled = Array.from(licences.matchAll(/^## (\S+) - \d/gm), ([, name]) => name);
    expect(bundled).toContain('zod');
    expect(shipped).toEqual(expect.arrayContaining(bundled));
  }
  expect(onlyBundled()).toEqual(expect.arrayContaining(['echarts', 'zrender']));
  for (const name of [...LOADED, '@noble/hashes']) expect(onlyBundled()).not.toContain(name);
});

it('says how to mend the sandbox only where AppArmor restricts it', () => {
  const setting = join(scratchFolder(), 'restricted');
  expect(sandboxAdvice('/app/electron', setting)).toBeUndefined();
  writeFileSync(setting, '0\n');
  expect(sandboxAdvice('/app/electron', setting)).toBeUndefined();
  writeFileSync(setting, '1\n');
  expect(sandboxAdvice('/app/electron', setting)).toMatch(/AppArmor[^]*chmod 4755 '.app.chrome-sandbox'/);
});
