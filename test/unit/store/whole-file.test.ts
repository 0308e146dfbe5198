import { spawnSync } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import fs from 'node:fs/promises';
import { join } from 'node:path';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { createWhole, writeWhole } from '../../../src-main/store/whole-file';
import { scratchFolder } from '../../support/scratch';

describe('writing a file whole', () => {
  it('shows nothing under the final name until the content is complete', async () => {
    const folder = scratchFolder();
    const file = join(folder, 'out.txt');
    await createWhole({ file, overwrite: false }, async (partial) => {
      writeFileSync(partial, 'all of it');
      expect(existsSync(file)).toBe(false);
    });
    expect(readFileSync(file, 'utf8')).toBe('all of it');
    expect(readdirSync(folder)).toEqual(['out.txt']);
  });

  it('waits for a file that is held, as on Windows, and then says that it is', async () => {
    const destination = { file: join(scratchFolder(), 'out.txt'), overwrite: true };
    const held = Object.assign(new Error('operation not permitted'), { code: 'EPERM' });
    const rename = vi.spyOn(fs, 'rename').mockRejectedValueOnce(held).mockRejectedValueOnce(held);
    onTestFinished(() => rename.mockRestore());
    await writeWhole(destination, 'first');
    rename.mockRejectedValue(held);
    await expect(writeWhole(destination, 'second')).rejects.toThrow('Another program is holding');
    expect(readFileSync(destination.file, 'utf8')).toBe('first');
  });

  it('keeps the old file when the new one fails', async () => {
    const folder = scratchFolder();
    const file = join(folder, 'out.txt');
    writeFileSync(file, 'old');
    const failing = createWhole({ file, overwrite: true }, async (partial) => {
      writeFileSync(partial, 'half');
      throw new Error('stopped');
    });
    await expect(failing).rejects.toThrow('stopped');
    expect(readFileSync(file, 'utf8')).toBe('old');
    expect(readdirSync(folder)).toEqual(['out.txt']);
  });

  it('does not overwrite a file that appears while it is writing', async () => {
    const file = join(scratchFolder(), 'out.txt');
    const racing = createWhole({ file, overwrite: false }, async () => writeFileSync(file, 'theirs'));
    await expect(racing).rejects.toMatchObject({ code: 'file-exists' });
    expect(readFileSync(file, 'utf8')).toBe('theirs');
  });

  it('names a folder that does not exist', async () => {
    const file = join(scratchFolder(), 'nowhere', 'out.txt');
    await expect(writeWhole({ file, overwrite: false }, '')).rejects.toThrow(/folder ".*nowhere" exists/);
  });

  it('sweeps up after a dead writer, and leaves a live one alone', async () => {
    const folder = scratchFolder();
    const deadPid = spawnSync(process.execPath, ['--version']).pid;
    const [dead, live] = [deadPid, process.pid].map((pid) => `.evenhand-${pid}-${randomUUID()}.partial`);
    for (const name of [dead, live]) writeFileSync(join(folder, name), 'half');
    await writeWhole({ file: join(folder, 'out.txt'), overwrite: false }, 'new');
    expect(readdirSync(folder).sort()).toEqual([live, 'out.txt']);
  });
});
