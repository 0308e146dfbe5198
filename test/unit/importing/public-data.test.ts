import { readdirSync, readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { settingsSchema } from '../../../shared/settings';
import type { BinaryCases } from '../../../src-main/engines/cases';
import { mapCases } from '../../../src-main/importing/map-cases';
import { previewFile } from '../../../src-main/importing/preview';
import { describeScore } from '../../../src-main/importing/score-column';
import { hasSharedData, sharedPath } from '../../support/shared-data';
import { AUTOMATIC, mapBinary, readFile } from '../../support/tables';

/** TN, FP, FN and TP. */
function confusion(cases: BinaryCases, group?: string) {
  const [partition] = cases.population.partitions;
  const counts = [0, 0, 0, 0];
  cases.profileOfRow.forEach((profile, row) => {
    if (group && partition.groups[partition.groupOfProfile[profile]] !== group) return;
    counts[cases.outcome[row] * 2 + cases.predicted[row]]++;
  });
  return counts;
}

const probability = (column: string) => ({ column, scale: 'probability' as const, threshold: 0.5 });

describe.skipIf(!hasSharedData)('public data', () => {
  it("gives ProPublica's COMPAS counts, from deciles or from bands", async () => {
    const { source } = await readFile(sharedPath('data/fairness/compas-deciles.csv'));
    const { bands } = describeScore(source, 'score_text', { missing: [], decimalMark: 'auto' });
    for (const score of [
      { column: 'decile_score', threshold: 5 },
      { column: 'score_text', threshold: 2, bands },
    ]) {
      const mapping = {
        id: 'id',
        score: { ...score, scale: 'points' as const },
        outcome: { column: 'two_year_recid' },
      };
      const { cases, summary } = mapBinary(source, mapping, {
        attributes: [{ name: 'race', column: 'race' }],
      });
      expect(confusion(cases, 'African-American')).toEqual([990, 805, 532, 1369]);
      expect(confusion(cases, 'Caucasian')).toEqual([1139, 349, 461, 505]);
      expect(summary).toMatchObject({ analysed: 7214, warnings: [] });
    }
  });

  it('suggests the COMPAS columns', async () => {
    const { suggestion } = await previewFile(sharedPath('data/fairness/compas-deciles.csv'), AUTOMATIC);
    expect(suggestion.mapping).toMatchObject({
      id: 'id',
      score: { column: 'decile_score', threshold: 5 },
      outcome: { column: 'two_year_recid' },
    });
    expect(suggestion.attributes.map(({ column }) => column)).toEqual(['race', 'sex', 'age_cat']);
  });

  it('reads the same predictions from a CSV named .xlsx and from two sheets of a workbook', async () => {
    const tables = [
      ['csv-named.xlsx', null, 'prob_1'],
      ['three-sheets.xlsx', null, 'Probability_Bad'],
      ['three-sheets.xlsx', 'Model Probabilities - Test Data', 'Probability_Bad'],
    ] as const;
    for (const [file, sheet, column] of tables) {
      const { source } = await readFile(sharedPath(`data/awkward/${file}`), { sheet });
      const { cases } = mapBinary(source, {
        score: probability(column),
        outcome: { column: 'Actual Outcome' },
      });
      expect(confusion(cases)).toEqual([475, 20, 85, 20]);
    }
  });

  it('reads an unnamed index and scores that run backwards', async () => {
    const { source } = await readFile(sharedPath('data/awkward/german-scores-reversed.csv'));
    const [tn, , , tp] = confusion(
      mapBinary(source, { id: 'Column 1', score: probability('score_LR'), outcome: { column: 'credit' } })
        .cases,
    );
    expect((tn + tp) / 334).toBeCloseTo(0.27, 2);
  });

  it('reads semicolons with decimal commas', async () => {
    const { source } = await readFile(sharedPath('data/awkward/semicolons.csv'));
    const { cases, summary } = mapBinary(source, {
      score: { column: 'ratio_credit_debit', scale: 'points', threshold: 10 },
      outcome: { column: 'defaut' },
    });
    expect([summary.analysed, summary.supplied, cases.score?.values[0]]).toEqual([700, 700, 9.3]);
  });

  it('agrees with csv-spectrum', async () => {
    const folder = sharedPath('data/awkward/csv-spectrum');
    const names = readdirSync(folder).filter((name) => name.endsWith('.csv'));
    expect(names).toHaveLength(11);
    for (const name of names) {
      const { layout, rows } = await readFile(`${folder}/${name}`);
      const records = rows.map((cells) =>
        Object.fromEntries(cells.map((cell, at) => [layout.columns[at], cell])),
      );
      expect(records, name).toEqual(
        JSON.parse(readFileSync(`${folder}/${name.replace('.csv', '.json')}`, 'utf8')),
      );
    }
  });

  it.each([
    ['cifar100', 100, 0.7414],
    ['svhn', 10, 0.96754],
    ['imagenet', 1000, 0.77374],
    ['20news', 20, 0.92339],
  ])('gives the published accuracy of %s from its suggested columns', async (name, classes, accuracy) => {
    const file = sharedPath(`data/multiclass/${name}.csv`);
    const { suggestion } = await previewFile(file, AUTOMATIC);
    const { cases, summary } = mapCases((await readFile(file)).source, settingsSchema.parse(suggestion));
    const correct = cases.outcome.filter((truth, row) => truth === cases.predicted[row]).length;
    expect([summary.classes.length, summary.warnings]).toEqual([classes, []]);
    expect(correct / summary.read).toBeCloseTo(accuracy, 5);
  });
});
