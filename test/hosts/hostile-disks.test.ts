import { chmodSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { evenhandIn } from '../support/command-line';
import { LOAN_FLAGS, writeLoanFile } from '../support/loan-file';
import { scratchFolder } from '../support/scratch';

/** Root ignores permissions unless it gives up the right to. */
const AS_ORDINARY_USER =
  process.getuid?.() === 0 ? ['setpriv', '--bounding-set=-dac_override', '--inh-caps=-all'] : [];

function prepare() {
  const folder = scratchFolder();
  const loans = writeLoanFile(join(folder, 'loans.csv'), 5000);
  writeFileSync(join(folder, 'answers.csv'), `id,outcome\n${loans.map(({ id }) => `${id},1`).join('\n')}\n`);
  expect(evenhandIn(folder)('init', 'p.evenhand', 'loans.csv', ...LOAN_FLAGS).status).toBe(0);
  const contents = () =>
    readdirSync(folder).map((name) => [name, readFileSync(join(folder, name), 'base64')]);
  return { folder, contents, before: contents() };
}

const WRITES = [
  ['init', 'new.evenhand', 'loans.csv', ...LOAN_FLAGS],
  ['label', 'p.evenhand', 'answers.csv'],
  ['report', 'p.evenhand', 'draft.pdf', '--draft'],
];

describe.skipIf(process.platform !== 'linux')('a disk that', () => {
  it('fills up in mid-write gives a clear message and changes nothing', () => {
    const { folder, contents, before } = prepare();
    const projectSize = statSync(join(folder, 'p.evenhand')).size;
    // The project may not grow, and no other file gets far.
    const limits = [20_000, projectSize, 20_000];
    WRITES.forEach((command, position) => {
      const cramped = evenhandIn(folder, { under: ['prlimit', `--fsize=${limits[position]}`] });
      expect(cramped(...command)).toMatchObject({
        status: 2,
        stderr: expect.stringMatching(/"[^"]*(evenhand|pdf)" could not be written: the disk is full/),
      });
      expect(contents()).toEqual(before);
    });
  });

  it('is read-only gives a clear message, changes nothing, and can still be read from', () => {
    const { folder, contents, before } = prepare();
    chmodSync(folder, 0o555);
    const evenhand = evenhandIn(folder, { under: AS_ORDINARY_USER });
    for (const command of WRITES) {
      expect(evenhand(...command)).toMatchObject({ status: 2, stderr: expect.stringMatching(/read-only/) });
    }
    expect(evenhand('results', 'p.evenhand', '--json').json().rows).toBe(5000);
    expect(contents()).toEqual(before);
  });
});
