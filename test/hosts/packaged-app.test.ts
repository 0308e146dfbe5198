import { execFileSync, spawnSync } from 'node:child_process';
import * as fs from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { extractAll } from '@electron/asar';
import { FuseV1Options, getCurrentFuseWire } from '@electron/fuses';
import { build } from 'vite';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { ROOT } from '../../build/processes.js';
import lock from '../../package-lock.json';
import { builtPath } from '../support/built';
import { auditAndVerify } from '../support/signed-audit';

/** The archive holds only the SQLite driver that Electron loads, which needs Node 22.14 or later. */
const modernNode = Number(process.versions.napi) >= 10 ? process.execPath : process.env.EVENHAND_MODERN_NODE;
const node = modernNode ?? process.execPath;

/** All that electron-builder reads of the runtime: a marker, the format's version, a count, and each fuse's default. */
const FUSE_WIRE = 'dL7pKGdnNz796PbbjQWNKmHXBZaB9tsX\x01\x0810110001';
const NOBODY = 65534;

let folder: string;
let unpacked: string;
let app: string;

const filesIn = (root: string) => fs.readdirSync(root, { recursive: true, encoding: 'utf8' }).sort();

/** electron-builder cannot follow a node_modules that is a link, so it works on a copy of the checkout. */
function copyProject() {
  const project = join(folder, 'project');
  const packages = Object.entries<{ dev?: boolean }>(lock.packages).flatMap(([path, { dev }]) =>
    path !== '' && !dev && fs.existsSync(join(ROOT, path)) ? [path] : [],
  );
  const own = [
    'package.json',
    'package-lock.json',
    'electron.config.ts',
    'build',
    'out',
    'shared',
    'src-main',
    'src-renderer/icon.svg',
  ];
  for (const path of [...own, ...packages])
    fs.cpSync(join(ROOT, path), join(project, path), { recursive: true });
  return project;
}

function packageAgainstPlaceholder() {
  const runtime = join(folder, 'placeholder');
  for (const name of ['resources', 'locales']) fs.mkdirSync(join(runtime, name), { recursive: true });
  fs.writeFileSync(join(runtime, 'locales/en-US.pak'), '');
  fs.writeFileSync(join(runtime, 'electron'), FUSE_WIRE);
  const builder = [
    join(ROOT, 'node_modules/electron-builder/cli.js'),
    '--config',
    'electron.config.ts',
    '--dir',
  ];
  const overrides = [`-c.electronDist=${runtime}`, `-c.directories.output=${join(folder, 'release')}`];
  const { status, stdout } = spawnSync(process.execPath, [...builder, '--publish', 'never', ...overrides], {
    cwd: copyProject(),
    env: { ...process.env, NO_UPDATE_NOTIFIER: '1' },
    encoding: 'utf8',
  });
  expect(status, stdout).toBe(0);
  return join(
    folder,
    'release',
    process.arch === 'x64' ? 'linux-unpacked' : `linux-${process.arch}-unpacked`,
  );
}

/** Root may write anywhere, so it runs the app as nobody, provided that nobody can start Node. */
const user =
  process.getuid?.() === 0 && spawnSync(node, ['-v'], { uid: NOBODY }).status === 0 ? { uid: NOBODY } : {};

function runFromApp(args: string[]) {
  const work = join(folder, 'work');
  const env = { PATH: process.env.PATH, HOME: work, TMPDIR: work, EVENHAND_PASSPHRASE: 'a test passphrase' };
  return execFileSync(node, args, { ...user, cwd: work, env, encoding: 'utf8', stdio: 'pipe' });
}

describe.runIf(process.platform === 'linux')('the packaged app', () => {
  beforeAll(async () => {
    builtPath('main/electron.js');
    folder = fs.mkdtempSync(join(tmpdir(), 'evenhand-package-'));
    fs.chmodSync(folder, 0o755);
    fs.mkdirSync(join(folder, 'work'));
    fs.chmodSync(join(folder, 'work'), 0o777);
    unpacked = packageAgainstPlaceholder();
    app = join(folder, 'Program Files', 'app');
    extractAll(join(unpacked, 'resources/app.asar'), app);
    if (!modernNode) {
      // Node 20 finds its own driver in a folder above the app, which stays as it was packed.
      for (const name of ['better-sqlite3-node20', 'bindings', 'file-uri-to-path']) {
        fs.cpSync(join(ROOT, 'node_modules', name), join(folder, 'node_modules', name), { recursive: true });
      }
    }
    execFileSync('chmod', ['-R', 'a-w,a+rX', dirname(app)]);
    await build({
      configFile: false,
      logLevel: 'warn',
      build: {
        ssr: join(import.meta.dirname, 'fake-electron/run-entry.ts'),
        outDir: join(folder, 'fake'),
        emptyOutDir: false,
        rolldownOptions: { output: { entryFileNames: 'run-entry.mjs' } },
      },
    });
  });
  afterAll(() => {
    execFileSync('chmod', ['-R', 'u+w', folder]);
    fs.rmSync(folder, { recursive: true });
  });

  it('holds the build and its run-time packages, and no sources or spare binaries', () => {
    expect(fs.readdirSync(app).sort()).toEqual(['node_modules', 'out', 'package.json']);
    const files = filesIn(app);
    expect(
      files.filter((file) =>
        /\.(ts|map|c|cpp)$|node20|node_modules\/(electron|vite|echarts|svelte|pdfjs)/.test(file),
      ),
    ).toEqual([]);
    expect(files.filter((file) => file.endsWith('.ttf'))).toHaveLength(6);
    const binaries = [`node_modules/better-sqlite3/prebuilds/linux-${process.arch}.node`];
    for (const root of [app, join(unpacked, 'resources/app.asar.unpacked')]) {
      expect(filesIn(root).filter((file) => file.endsWith('.node'))).toEqual(binaries);
    }
  });

  it('has its fuses hardened', async () => {
    const wire = await getCurrentFuseWire(join(unpacked, 'evenhand-desktop'));
    const enabled = Object.entries(wire).filter(([, state]) => Number(state) === '1'.charCodeAt(0));
    expect(enabled.map(([fuse]) => FuseV1Options[Number(fuse)])).toEqual([
      'EnableEmbeddedAsarIntegrityValidation',
      'OnlyLoadAppFromAsar',
    ]);
  });

  it('audits and signs from a read-only folder with a space in its name', () => {
    const before = filesIn(app);
    auditAndVerify(join(folder, 'work'), (args) => runFromApp([join(app, 'out/main/cli.js'), ...args]));
    expect(filesIn(app)).toEqual(before);
  });

  it('passes --self-test from there, under the fake Electron', () => {
    const { main } = JSON.parse(fs.readFileSync(join(app, 'package.json'), 'utf8'));
    const said = runFromApp([join(folder, 'fake/run-entry.mjs'), join(app, main), '--self-test']);
    expect(said).toMatch(/reaches the core[^]*Self-test passed/);
    expect(fs.readdirSync(join(folder, 'work')).filter((name) => name.includes('self-test'))).toEqual([]);
  });

  it.runIf(modernNode)('opens SQLite with the binary that it ships (needs Node 22.14 or later)', () => {
    const script = `console.log(new (require(process.argv[1]))(':memory:').prepare('SELECT 6 * 7').pluck().get())`;
    expect(runFromApp(['-e', script, join(app, 'node_modules/better-sqlite3')])).toBe('42\n');
  });
});
