import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import type { Results } from '../../shared/results';
import { evenhandIn } from '../support/command-line';
import { scratchFolder } from '../support/scratch';
import { hasSharedData, sharedPath } from '../support/shared-data';

const FLAGS = '--score s --favourable positive --group g'.split(' ');

function withFiles(files: Record<string, string>, conditions?: Parameters<typeof evenhandIn>[1]) {
  const folder = scratchFolder();
  for (const [name, content] of Object.entries(files)) writeFileSync(join(folder, name), content);
  return { folder, evenhand: evenhandIn(folder, conditions) };
}

describe('from the file to the figures', () => {
  it("merges spellings, keeps odd names, and gives each rate its own group's denominator", () => {
    const rows = (group: string, caught: number, missed: number) =>
      `${group},0.9,1\n`.repeat(caught) + `${group},0.1,1\n`.repeat(missed);
    const odd = ['<b>x</b>', '=1+1', 'Łódź ≥ 62'];
    const { evenhand } = withFiles({
      'in.csv': `g,s,y\n${rows('Female', 6, 0)}${rows('female ', 2, 0)}${rows('FEMALE', 0, 2)}${odd.map((name) => rows(name, 4, 1)).join('')}`,
    });
    const { attributes, warnings }: Results = evenhand(
      'audit',
      'in.csv',
      ...FLAGS,
      ...'--outcome y --scope file --json'.split(' '),
    ).json();
    expect(
      attributes[0].groups.map(({ name, rows, metrics }) => [name, rows, metrics.tpr?.mean]).sort(),
    ).toEqual([
      ['<b>x</b>', 5, 0.8],
      ['=1+1', 5, 0.8],
      ['Female', 10, 0.8],
      ['Łódź ≥ 62', 5, 0.8],
    ]);
    expect(warnings.find(({ code }) => code === 'merged-values')?.message).toContain('"FEMALE"');
  });

  it.skipIf(!hasSharedData).each(['audit', 'assess'])(
    '%s warns of German credit scores that run backwards, until they are reversed',
    (command) => {
      const { evenhand } = withFiles({});
      const codes = (...more: string[]) => {
        const flags = '--score score_LR --outcome credit --favourable positive --group sex --json'.split(' ');
        const { warnings }: Results = evenhand(
          command,
          sharedPath('data/awkward/german-scores-reversed.csv'),
          ...flags,
          ...more,
        ).json();
        return warnings.map(({ code }) => code);
      };
      expect(codes()).toContain('score-direction');
      expect(codes('--reversed')).not.toContain('score-direction');
    },
  );

  it.each([
    [['--group', 'name'], /"name" .* in its first rows, so it looks like an identifier/],
    [['--outcome', 'nmae=1'], /no column "nmae"/],
  ])('refuses %j from the start of a large file, in a small heap', (flags, message) => {
    const rows = Array.from({ length: 300_000 }, (_, row) => `Person ${row},0.5,a\n`);
    // Only a whole import would come to the stray quote.
    const { evenhand } = withFiles(
      { 'in.csv': `name,s,g\n${rows.join('')}"` },
      { env: { NODE_OPTIONS: '--max-old-space-size=64' } },
    );
    expect(evenhand('audit', 'in.csv', ...FLAGS, ...flags)).toMatchObject({
      status: 2,
      stderr: expect.stringMatching(message),
    });
  });
});

describe('labels that come back', () => {
  it('tell an identifier that was guarded by an apostrophe from one that has its own', () => {
    const ids = ['-5', "'7", '7', '+44 1', '@x'];
    const { folder, evenhand } = withFiles({
      'in.csv': `id,s,g\n${ids.map((id, row) => `${id},0.${row + 3},a\n`).join('')}`,
    });
    evenhand('init', 'p', 'in.csv', '--id', 'id', ...FLAGS);
    evenhand('next', 'p', '--out', 'asked.csv');
    const asked = readFileSync(join(folder, 'asked.csv'), 'utf8');
    expect(asked).toContain("'-5,");
    writeFileSync(join(folder, 'back.csv'), asked.replace(/^'+7,.*,/m, '$&no').replaceAll(',\r', ',yes\r'));
    expect(evenhand('label', 'p', 'back.csv', '--json').json().outcomes).toEqual(
      expect.arrayContaining([
        { outcome: 'positive', rows: 4 },
        { outcome: 'negative', rows: 1 },
      ]),
    );
  });

  it('may name a class that is never predicted, once it is added, and it is then a mistake with its cost', () => {
    const { evenhand } = withFiles({
      'in.csv': 'said,sure\na,0.9\nb,0.8\n',
      'back.csv': 'id,outcome\n1,Fraud\n2,b\n',
      'costs.csv': ',a,b,Fraud\na,0,1,1\nb,1,0,1\nFraud,50,70,0\n',
    });
    evenhand('init', 'p', 'in.csv', '--predicted', 'said', '--confidence', 'sure');
    expect(evenhand('label', 'p', 'back.csv')).toMatchObject({
      status: 2,
      stderr: expect.stringContaining('further classes'),
    });
    evenhand('amend', 'p', '--class', 'Fraud', '--costs', 'costs.csv', '--reason', 'Found in the files');
    expect(evenhand('label', 'p', 'back.csv').status).toBe(0);
    expect(evenhand('results', 'p', '--scope', 'file', '--json').json().classes).toMatchObject([
      { name: 'a', labelled: 1, correct: 0, expectedCost: { mean: 50 } },
      { name: 'b', labelled: 1, correct: 1, expectedCost: { mean: 0 } },
      { name: 'Fraud', rows: 0 },
    ]);
  });
});
