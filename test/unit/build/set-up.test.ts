import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, it, onTestFinished } from 'vitest';
import { ROOT } from '../../../build/processes.js';
import { missingPackages } from '../../../build/set-up.js';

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
  const lock = readFileSync(join(ROOT, 'package-lock.json'), 'utf8');
  for (const platform of ['linux-x64', 'win32-x64', 'darwin-arm64', 'darwin-x64']) {
    for (const tool of ['@esbuild/', '@rolldown/binding-', 'lightningcss-']) {
      expect(lock).toContain(`"node_modules/${tool}${platform}`);
    }
  }
  expect(lock).not.toContain('"resolved"');
});
