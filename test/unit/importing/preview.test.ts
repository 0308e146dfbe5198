import { describe, expect, it } from 'vitest';
import { previewColumns, previewFile } from '../../../src-main/importing/preview';
import { AUTOMATIC, fileOf, sourceOf } from '../../support/tables';

const suggested = (columns: Parameters<typeof sourceOf>[0]) => {
  const cells = Object.values(columns).map((column) => column.map(String));
  const source = {
    ...sourceOf(columns),
    blocks: (name: string) => [cells[Object.keys(columns).indexOf(name)]],
  };
  return previewColumns(source).suggestion;
};

describe('previews', () => {
  it('read only the start, and leave open an encoding that the start cannot show', async () => {
    const rows = Array.from({ length: 50_000 }, (_, row) => `${row},0.5\n`).join('');
    const { layout, rows: shown } = await previewFile(fileOf(`id,score\n${rows}1,"never closed`), AUTOMATIC);
    expect([layout.columns, layout.options.encoding, shown.length]).toEqual([['id', 'score'], null, 20]);
  });

  it('profile each column', async () => {
    const { profiles } = await previewFile(
      fileOf('rate;band\n0,5;High\n12,25;low\nNA;Low\n0,5;Low\n'),
      AUTOMATIC,
    );
    expect(profiles).toMatchObject([
      { name: 'rate', numeric: true, distinct: 2, missing: 1, least: 0.5, greatest: 12.25, bands: [] },
      {
        numeric: false,
        least: null,
        values: [
          { value: 'Low', rows: 3 },
          { value: 'High', rows: 1 },
        ],
        bands: ['Low', 'High'],
      },
    ]);
  });

  it('show a header with no rows', async () => {
    expect(await previewFile(fileOf('id,score\n'), AUTOMATIC)).toMatchObject({
      layout: { columns: ['id', 'score'] },
      rows: [],
    });
  });
});

describe('suggestions', () => {
  const ages = Array.from({ length: 12 }, (_, row) => 20 + row * 5);
  const cycle = (...values: (string | number)[]) => ages.map((_, row) => values[row % values.length]);

  it('find the columns of a lending file, and never the favourable side', () => {
    const { mapping, attributes } = suggested({
      branch_id: cycle(1, 2),
      ApplicationID: ages.map((age) => `A${age}`),
      rate: cycle(0.03, 0.04),
      'Applicant Sex': cycle('F', 'M'),
      age: ages,
      default_probability: cycle(0.1, 0.6, 0.3),
      defaulted: cycle('Y', 'N', ''),
    });
    expect(mapping).toMatchObject({
      id: 'ApplicationID',
      score: { column: 'default_probability', scale: 'probability', threshold: 0.5 },
      outcome: { column: 'defaulted' },
      decision: null,
    });
    expect(mapping).not.toHaveProperty('favourable');
    expect(attributes.map(({ column, cuts }) => [column, cuts])).toEqual([
      ['Applicant Sex', []],
      ['age', [62]],
    ]);
  });

  it('take bands as a score, and decisions where there is none', () => {
    expect(suggested({ risk_level: cycle('High', 'Low', 'Medium') }).mapping).toMatchObject({
      score: { scale: 'points', bands: ['Low', 'Medium', 'High'], threshold: 2 },
    });
    expect(suggested({ approved: cycle(1, 0) }).mapping).toMatchObject({
      score: null,
      decision: { column: 'approved' },
    });
  });

  it('recognise both forms of classes', () => {
    const truth = cycle('A', 'B', 'C');
    expect(
      suggested({ true_grade: truth, predicted_grade: truth, confidence: cycle(0.5, 0.9) }).mapping,
    ).toMatchObject({
      truth: 'true_grade',
      prediction: { form: 'top-class', predicted: 'predicted_grade', confidence: 'confidence' },
    });
    expect(
      suggested({ label: truth, prob_A: cycle(0.2), prob_B: cycle(0.3), prob_C: cycle(0.5) }).mapping,
    ).toMatchObject({
      truth: 'label',
      prediction: { form: 'probabilities', prefix: 'prob_' },
    });
  });
});
