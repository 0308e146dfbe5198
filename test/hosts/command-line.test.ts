import { appendFileSync, existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import type { Results } from '../../shared/results';
import { verifyReport } from '../../src-main/report/signing/verify-report';
import { evenhandIn } from '../support/command-line';
import { LOAN_FLAGS, LOAN_MAPPING_FLAGS, writeLoanFile } from '../support/loan-file';
import { canRun, run } from '../support/programs';
import { scratchFolder } from '../support/scratch';
import { hasSharedData, sharedPath } from '../support/shared-data';

function withFile(content: string) {
  const folder = scratchFolder();
  writeFileSync(join(folder, 'in.csv'), content);
  return { folder, evenhand: evenhandIn(folder) };
}

const groupsOf = (results: Results) =>
  Object.fromEntries(results.attributes[0].groups.map((group) => [group.name, group]));

describe.skipIf(!hasSharedData)("ProPublica's COMPAS data", () => {
  const compas = (threshold: string) => [
    ...[
      'audit',
      sharedPath('data/fairness/compas-deciles.csv'),
      '--score',
      'decile_score',
      '--threshold',
      threshold,
    ],
    ...['--outcome', 'two_year_recid', '--favourable', 'negative', '--group', 'race=Caucasian', '--json'],
  ];

  it('gives the published counts, in a report that others can verify and nobody can alter', async () => {
    const folder = scratchFolder();
    const evenhand = evenhandIn(folder);
    evenhand('identity', 'me.p12', '--name', 'Audit Office');
    const results = evenhand(...compas('5'), '--report', 'report.pdf', '--identity', 'me.p12').json();
    expect(results).toMatchObject({
      rows: 7214,
      excluded: 0,
      labelled: 7214,
      method: 'robust',
      scope: 'process',
      seed: 1,
    });
    const { 'African-American': black, Caucasian: white } = groupsOf(results);
    expect(black.counts).toEqual({ tn: 990, fp: 805, fn: 532, tp: 1369 });
    expect(white.counts).toEqual({ tn: 1139, fp: 349, fn: 461, tp: 505 });
    expect(black.metrics.fpr?.lower).toBeCloseTo(0.425, 2);
    expect(black.metrics.fpr?.upper).toBeCloseTo(0.472, 2);
    expect(black.gaps?.fpr.verdict).toBe('gap');
    expect(white).not.toHaveProperty('gaps');

    if (canRun('pdfsig'))
      expect(run('pdfsig', ['report.pdf'], folder)).toMatch(/Total document signed[^]*Signature is Valid/);
    expect(evenhand('verify', 'report.pdf').status).toBe(0);
    const pdf = readFileSync(join(folder, 'report.pdf'));
    expect((await verifyReport(pdf)).contents.evidence.results).toEqual(results);
    expect(evenhand(...compas('5')).json()).toEqual(results);
    pdf[pdf.length >> 2] ^= 1;
    writeFileSync(join(folder, 'changed.pdf'), pdf);
    appendFileSync(join(folder, 'report.pdf'), '\n');
    expect([evenhand('verify', 'changed.pdf').status, evenhand('verify', 'report.pdf').status]).toEqual([
      1, 1,
    ]);
  });

  it('moves with the threshold, and is exact in scope file', () => {
    const { fpr } = groupsOf(evenhandIn(scratchFolder())(...compas('6'), '--scope', 'file').json())[
      'African-American'
    ].metrics;
    expect(fpr?.lower).toBeCloseTo(0.3432, 4);
    expect(fpr?.upper).toBe(fpr?.lower);
  });
});

describe('a project from the command line', () => {
  it('goes from init to a verified report, and agrees with a one-shot audit', () => {
    const folder = scratchFolder();
    const loans = writeLoanFile(join(folder, 'loans.csv'), 400, ({ id }) => id.endsWith('7'));
    const evenhand = evenhandIn(folder);
    expect(evenhand('init', 'p.evenhand', 'loans.csv', ...LOAN_FLAGS, '--seed', '5').status).toBe(0);
    const once = evenhand('audit', 'loans.csv', ...LOAN_FLAGS, '--seed', '5', '--json');
    expect(evenhand('results', 'p.evenhand', '--json').stdout).toBe(once.stdout);

    const { cases } = evenhand('next', 'p.evenhand', '--count', '20', '--json').json();
    const answers = cases.map(
      ({ id }: { id: string }) => `${id},${loans.find((loan) => loan.id === id)?.defaulted}`,
    );
    writeFileSync(join(folder, 'answers.csv'), ['id,outcome', ...answers, 'nobody,1'].join('\n'));
    expect(evenhand('label', 'p.evenhand', 'answers.csv')).toMatchObject({
      status: 2,
      stderr: expect.stringMatching(/answers.csv.*Line 22/),
    });
    writeFileSync(join(folder, 'answers.csv'), ['id,outcome', ...answers].join('\n'));
    expect(evenhand('label', 'p.evenhand', 'answers.csv')).toMatchObject({
      status: 0,
      stderr: expect.stringMatching(/1 planned verdict is still open/),
    });
    expect(evenhand('amend', 'p.evenhand', '--threshold', '0.6', '--reason', 'A test').stdout).toContain(
      'Threshold: from 0.5 to 0.6',
    );
    expect(evenhand('results', 'p.evenhand', '--method', 'counts', '--json').json()).toMatchObject({
      labelled: 60,
      method: 'counts',
      seed: 5,
      threshold: 0.6,
    });

    evenhand('identity', 'me.p12', '--name', 'Audit Office');
    const wrong = evenhandIn(folder, { env: { EVENHAND_PASSPHRASE: 'wrong' } });
    expect(wrong('report', 'p.evenhand', 'r.pdf', '--identity', 'me.p12')).toMatchObject({
      status: 2,
      stderr: expect.stringMatching(/passphrase/),
    });
    expect(evenhand('report', 'p.evenhand', 'r.pdf', '--identity', 'me.p12').status).toBe(0);
    expect(evenhand('verify', 'r.pdf', '--project', 'p.evenhand', '--json').json()).toMatchObject({
      valid: true,
      signer: { name: 'Audit Office' },
    });

    const kept = ['p.evenhand', 'me.p12', 'r.pdf', 'answers.csv'].map((name) => join(folder, name));
    const before = kept.map((file) => readFileSync(file));
    for (const command of [
      ['init', 'p.evenhand', 'loans.csv', ...LOAN_FLAGS],
      ['identity', 'me.p12', '--name', 'Another'],
      ['report', 'p.evenhand', 'r.pdf', '--identity', 'me.p12'],
      ['next', 'p.evenhand', '--out', 'answers.csv'],
    ]) {
      expect(evenhand(...command)).toMatchObject({
        status: 2,
        stderr: expect.stringMatching(/already exists.*--force/),
      });
    }
    expect(
      evenhand('init', 'p.evenhand', 'loans.csv', ...LOAN_FLAGS, '--group', 'nothing', '--force').status,
    ).toBe(2);
    expect(kept.map((file) => readFileSync(file))).toEqual(before);
  });

  it('writes identifiers back as they came', () => {
    const ids = ['007', '7', '12345678901234567890', '12345678901234567891', '=1+1'];
    const { folder, evenhand } = withFile(
      `id,s,g\n${ids.map((id, row) => `${id},0.${row + 3},${'ab'[row % 2]}`).join('\n')}\n`,
    );
    evenhand('init', 'p', 'in.csv', ...'--id id --score s --favourable positive --group g'.split(' '));
    const { cases } = evenhand('next', 'p', '--out', 'asked.csv', '--json').json();
    expect(cases.map(({ id }: { id: string }) => id).sort()).toEqual([...ids].sort());
    writeFileSync(
      join(folder, 'back.csv'),
      readFileSync(join(folder, 'asked.csv'), 'utf8').replace(/,(?=\r?\n)/g, ',yes'),
    );
    expect(evenhand('label', 'p', 'back.csv', '--json').json().outcomes).toEqual([
      { outcome: 'positive', rows: 5 },
    ]);
  });
});

describe('audit', () => {
  const FLAGS = ['--score', 's', '--outcome', 'y', '--favourable', 'negative', '--group', 'g'];

  it('counts a blank score as excluded and a blank group as Unknown, gives null for what is undefined, and keeps nothing', () => {
    const { folder } = withFile('s,y,g\n0.9,1,a\n0.8,1,a\n0.1,0,a\n,1,a\n0.9,0,b\n0.2,0,b\n0.3,1,\n');
    const temporary = join(folder, 'tmp');
    mkdirSync(temporary);
    const results = evenhandIn(folder, { env: { TMPDIR: temporary } })(
      'audit',
      'in.csv',
      ...FLAGS,
      '--threshold',
      '0.8',
      '--json',
    ).json();
    const { a, b, Unknown } = groupsOf(results);
    expect([results.rows, results.excluded, Unknown.rows]).toEqual([6, 1, 1]);
    expect(a.counts).toEqual({ tp: 2, fp: 0, tn: 1, fn: 0 });
    expect([b.metrics.tpr, b.gaps?.tpr.verdict]).toEqual([null, 'not-estimable']);
    expect(readdirSync(folder, { recursive: true }).sort()).toEqual(['in.csv', 'tmp']);
  });

  it('never splits a whole column name at "=", and takes bands, cuts, renames and exclusions', () => {
    const rows = ['High,70,x,F', 'Low,30,y,f', 'Medium,64,x,M', 'Low,17,y,M', 'Low,40,y,Woman'];
    const { evenhand } = withFile(`risk,age,a=b,sex\n${rows.join('\n')}\n`);
    const { attributes, excluded } = evenhand(
      ...'audit in.csv --score risk --threshold Medium --favourable negative --json --group a=b --group age --cuts age=62'.split(
        ' ',
      ),
      ...[
        '--group',
        'sex=M',
        '--rename',
        'sex=Woman=F',
        '--intersect',
        'age,sex',
        '--exclude',
        'age<18: Minors',
      ],
    ).json() as Results;
    expect(excluded).toBe(1);
    expect(attributes.map(({ name }) => name)).toEqual(['a=b', 'age', 'sex', 'age × sex']);
    expect(attributes[0].groups.map(({ rows, favourable }) => [rows, favourable])).toEqual([
      [2, 0],
      [2, 2],
    ]);
    expect(attributes[2]).toMatchObject({ reference: 'M', groups: [{ rows: 3 }, { rows: 1 }] });
  });

  it.each([
    [['--score', 's', '--group', 'g'], /--favourable/],
    [['--score', 'points', '--favourable', 'negative', '--group', 'g'], /--threshold/],
    [[...FLAGS, '--group', 'y'], /outcome/],
    [[...FLAGS, '--group', 'gg'], /in\.csv has no column "gg"/],
    [[...FLAGS, '--level', '95'], /--level/],
    [[...FLAGS, '--method', 'magic'], /robust/],
    [[...FLAGS, '--report', 'r.pdf'], /--identity/],
  ])('exits with 2 and names the remedy for %j', (flags, remedy) => {
    const { folder, evenhand } = withFile('s,points,y,g\n0.9,700,1,a\n0.2,600,0,b\n');
    expect(evenhand('audit', 'in.csv', ...flags, '--json')).toMatchObject({
      status: 2,
      stdout: '',
      stderr: expect.stringMatching(remedy),
    });
    expect(existsSync(join(folder, 'r.pdf'))).toBe(false);
  });

  it("prints a file's control characters as text", () => {
    const { evenhand } = withFile('s,y,g\n0.9,1,a\n0.2,0,b\x1b[2J\n0.4,0,a\n');
    const { stdout, stderr, status } = evenhand('audit', 'in.csv', ...FLAGS);
    expect(status).toBe(0);
    expect(stdout).toContain('Counts by g');
    expect(stdout + stderr).not.toContain('\x1b');
  });
});

describe('assess and simulate', () => {
  const grades = Array.from({ length: 180 }, (_, row) => {
    const predicted = 'ABC'[row % 3];
    const wrong = predicted === 'B' ? row % 2 === 0 : row % 10 === 0;
    return `${wrong ? 'D' : predicted},${predicted},0.8`;
  });
  const CLASSES = ['in.csv', '--truth', 't', '--predicted', 'p', '--confidence', 'c', '--json'];

  it('report on a model with classes, at the costs given', () => {
    const { folder, evenhand } = withFile(`t,p,c\n${grades.join('\n')}\n`);
    writeFileSync(join(folder, 'costs.csv'), ',A,B,C,D\nA,0,1,1,1\nB,1,0,1,1\nC,1,1,0,1\nD,10,10,10,0\n');
    const assessment = evenhand('assess', ...CLASSES, '--costs', 'costs.csv').json();
    expect(assessment).toMatchObject({
      rows: 180,
      labelled: 180,
      observedEce: expect.closeTo(0.8 - 138 / 180, 9),
    });
    expect(assessment.classes[1]).toMatchObject({ name: 'B', rows: 60, correct: 30 });
    expect(assessment.classes[1].expectedCost.mean).toBeCloseTo(5, 0);

    const replay = evenhand(
      'simulate',
      ...CLASSES,
      '--task',
      'least-accurate',
      '--top',
      '1',
      '--runs',
      '30',
    ).json();
    expect(replay.truth).toEqual(['B']);
    expect(replay.labelsNeeded).toBeGreaterThan(0);
    expect(replay.labelsNeeded).toBeLessThan(1);
  });

  it('give a binary project the answer to its question beside the gaps', () => {
    const folder = scratchFolder();
    writeLoanFile(join(folder, 'loans.csv'), 300, () => true);
    const evenhand = evenhandIn(folder);
    evenhand('init', 'p.evenhand', 'loans.csv', ...LOAN_FLAGS, '--task', 'least-calibrated', '--by', 'sex');
    const { attributes, answer } = evenhand('results', 'p.evenhand', '--json').json();
    expect([attributes.length, answer.question.task, answer.leaders.length]).toEqual([
      1,
      'least-calibrated',
      2,
    ]);
  });

  it('replay gaps only on a fully labelled file', () => {
    const folder = scratchFolder();
    writeLoanFile(join(folder, 'loans.csv'), 300);
    const simulate = (...more: string[]) =>
      evenhandIn(folder)(
        'simulate',
        'loans.csv',
        ...LOAN_MAPPING_FLAGS,
        ...'--runs 3 --budgets 20,300 --strategy random --figures accuracy --json'.split(' '),
        ...more,
      );
    expect(simulate()).toMatchObject({ status: 2, stderr: expect.stringMatching(/300 of 300 have none/) });
    const { results } = simulate('--outcome', 'truth', '--method', 'robust').json();
    expect(results).toMatchObject([
      { budget: 20, runs: 3 },
      { budget: 300, error: expect.closeTo(0, 9), coverage: 1 },
    ]);
  });
});
