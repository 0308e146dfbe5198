import { chmodSync, cpSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { evenhandIn } from '../support/command-line';
import { LOAN_FLAGS, writeLoanFile } from '../support/loan-file';
import { scratchFolder } from '../support/scratch';

function prepare(...flags: string[]) {
  const folder = scratchFolder();
  writeLoanFile(join(folder, 'loans.csv'), 100);
  const evenhand = evenhandIn(folder);
  const created = evenhand('init', 'p.evenhand', 'loans.csv', ...LOAN_FLAGS, ...flags);
  const label = (outcome: number) => {
    writeFileSync(join(folder, 'answers.csv'), `id,outcome\nL00001,${outcome}\n`);
    return evenhand('label', 'p.evenhand', 'answers.csv');
  };
  return {
    folder,
    evenhand,
    created,
    label,
    bytesOf: (name: string) => readFileSync(join(folder, name), 'base64'),
  };
}

describe('on the command line', () => {
  it('a wrong label is taken back by the entry that the refusal names', () => {
    const { evenhand, label } = prepare();
    label(1);
    const [, entry] = /take back entry (\d+)/.exec(label(0).stderr);
    expect(evenhand('undo', 'p.evenhand', '--entry', entry).status).toBe(0);
    expect(label(0)).toMatchObject({ status: 0, stdout: expect.stringMatching(/"negative" +1/) });
  });

  it('the unusable rows are listed with their lines', () => {
    const folder = scratchFolder();
    writeFileSync(join(folder, 'in.csv'), 'loan,sex,risk,outcome\na,F,1,1\nb,M,0,0\nc,F,,1\n');
    const evenhand = evenhandIn(folder);
    evenhand('init', 'p.evenhand', 'in.csv', ...LOAN_FLAGS);
    expect(evenhand('unusable', 'p.evenhand').stdout).toMatch(/^ +4 +c +\S/m);
  });

  it('an amendment changes only what it names, and can be previewed', () => {
    const { evenhand, created, bytesOf } = prepare(
      '--reversed',
      '--exclude',
      'age<25: Young',
      '--show',
      'risk',
    );
    expect(created.stderr).toMatch(/“risk” is no longer blind/);
    const amend = (...flags: string[]) => evenhand('amend', 'p.evenhand', '--reason', 'A test', ...flags);
    const changesBy = (...flags: string[]) => amend(...flags).stdout.match(/(?<=^- )[^:\n]+(?=: from)/gm);
    const before = bytesOf('p.evenhand');
    expect(changesBy('--clear', 'exclude,show', '--dry-run')).toEqual([
      'Exclusions',
      'Columns shown to the labeller',
    ]);
    expect(bytesOf('p.evenhand')).toBe(before);
    expect(changesBy('--group', 'sex=Female')).toEqual(['Reference for “sex”']);
    expect(changesBy('--group', 'sex', '--no-reversed')).toEqual(['Direction']);
  });

  it('a preview refuses what the amendment would', () => {
    const { evenhand, label } = prepare();
    label(1);
    const amend = ['amend', 'p.evenhand', '--reason', 'A test', '--frequency', 'age'];
    const [previewed, made] = [evenhand(...amend, '--dry-run'), evenhand(...amend)];
    expect(made.stderr).toMatch(/cannot be labelled/);
    expect(previewed).toMatchObject({ status: made.status, stderr: made.stderr });
  });

  it('rewording the event says what the labels mean, or is warned that they are kept', () => {
    const { evenhand, label } = prepare();
    label(1);
    const amend = (...flags: string[]) => evenhand('amend', 'p.evenhand', '--reason', 'A test', ...flags);
    expect(amend('--event', 'default')).toMatchObject({
      status: 0,
      stdout: expect.stringMatching(/Labels collected: kept/),
      stderr: expect.stringMatching(/Warning: .*--meaning/),
    });
    expect(amend('--event', 'repay', '--meaning', 'opposite').stderr).not.toContain('Warning: ');
    expect(label(0).stdout).toMatch(/Already recorded/);
    expect(amend('--class', 'Other').stderr).toMatch(/--class does not apply/);
  });

  it('a project of the first release keeps its edition until it is moved, and its report still verifies', () => {
    const folder = scratchFolder();
    cpSync(join(import.meta.dirname, '../fixtures/stored/format-1'), folder, { recursive: true });
    const evenhand = evenhandIn(folder);
    const amend = (...flags: string[]) => evenhand('amend', 'loans.evenhand', '--reason', 'A test', ...flags);
    const edition = () =>
      evenhand('results', 'loans.evenhand', '--method', 'counts', '--json').json().edition;
    chmodSync(folder, 0o500);
    expect(edition()).toBe(1);
    chmodSync(folder, 0o700);
    expect([amend('--tolerance', '0.1').status, edition()]).toEqual([0, 1]);
    expect([amend('--edition', '2').stdout, edition()]).toEqual([
      expect.stringContaining('Edition: from 1 to 2'),
      2,
    ]);
    expect(amend('--edition', '1')).toMatchObject({
      status: 2,
      stderr: expect.stringMatching(/cannot move back/),
    });
    expect(evenhand('verify', 'loans.pdf', '--project', 'loans.evenhand').status).toBe(0);
  });

  it('a refused command costs no input, no label and no pick', () => {
    const { evenhand, label, bytesOf } = prepare();
    label(1);
    const before = ['p.evenhand', 'loans.csv'].map(bytesOf);
    const refusals = [
      evenhand('init', 'p.evenhand', 'loans.csv', ...LOAN_FLAGS, '--force'),
      evenhand(
        'audit',
        'loans.csv',
        ...LOAN_FLAGS,
        ...'--report loans.csv --identity me.p12 --force'.split(' '),
      ),
      evenhand('next', 'p.evenhand', '--out', 'absent/requests.csv'),
      evenhand(...'assess loans.csv --predicted sex --confidence risk --outcome truth'.split(' ')),
    ];
    expect(refusals).toMatchObject(
      [/with 1 answer/, /also being read/, /absent.* exists/, /--truth/].map((cause) => ({
        status: 2,
        stderr: expect.stringMatching(cause),
      })),
    );
    expect(['p.evenhand', 'loans.csv'].map(bytesOf)).toEqual(before);
  });

  it("an audit removes the copy of the data that a killed one left, and not a live one's", () => {
    const { folder } = prepare();
    const temporary = join(folder, 'tmp');
    const [dead, live] = [2 ** 30, process.pid].map((pid) => `evenhand-temporary-${pid}-abcdef`);
    for (const name of [dead, live]) mkdirSync(join(temporary, name), { recursive: true });
    const env = { TMPDIR: temporary, TEMP: temporary };
    expect(evenhandIn(folder, { env })('audit', 'loans.csv', ...LOAN_FLAGS).status).toBe(0);
    expect(readdirSync(temporary)).toEqual([live]);
  });
});
