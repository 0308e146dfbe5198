import { describe, expect, it } from 'vitest';
import { revealLabels } from '../../../../src-main/engines/replay/gap-runs';
import { unseenSide } from '../../../../src-main/engines/tallies';
import { labelWarnings } from '../../../../src-main/engines/warnings/labels';
import { Random } from '../../../../src-main/stats/random';
import { binaryCases } from '../../../support/binary-cases';
import {
  casesOfBlocks,
  casesOfProcess,
  fairnessInput,
  ORDINARY_SAMPLE,
  warningsOf,
} from '../../../support/fairness-inputs';
import { hasSharedData, readSharedCsv } from '../../../support/shared-data';

it('has nothing to say of an ordinary random sample', () => {
  expect(warningsOf(casesOfBlocks(ORDINARY_SAMPLE))).toEqual({});
});

describe('score-direction', () => {
  const onPoints = (blocks) => casesOfBlocks(blocks, { scale: 'points', threshold: 3 });

  it("follows SciPy's one-sided Mann-Whitney test across p = 0.01", () => {
    // p = 0.0125, then p = 0.0021
    const doubtful = onPoints([
      ['A', 1, 3, 1],
      ['A', 2, 4, 2],
      ['A', 3, 1, 7],
    ]);
    const clear = onPoints([
      ['A', 1, 3, 0],
      ['A', 2, 4, 2],
      ['A', 3, 1, 8],
    ]);
    expect(warningsOf(doubtful)).not.toHaveProperty('score-direction');
    expect(warningsOf(clear)['score-direction']).toMatch(/comes with low scores/);
    const reversed = {
      ...clear,
      score: { ...clear.score, reversed: true },
      predicted: clear.predicted.map((p) => 1 - p),
    };
    expect(warningsOf(reversed)).not.toHaveProperty('score-direction');
  });

  it('also looks at recorded decisions', () => {
    const cases = casesOfBlocks([
      ['A', 0.9, 5, 25],
      ['A', 0.1, 25, 5],
    ]);
    expect(warningsOf({ ...cases, score: null, recordedDecisions: true })['score-direction']).toMatch(
      /decisions/,
    );
  });

  it.skipIf(!hasSharedData)('catches the German credit scores as published', () => {
    const rows = readSharedCsv('data/awkward/german-scores-reversed.csv');
    const cases = binaryCases({
      scores: rows.map((row) => Number(row.score_LR)),
      outcomes: rows.map((row) => Number(row.credit)),
      attributes: [],
    });
    expect(warningsOf(cases)).toHaveProperty('score-direction');
  });
});

describe('the unseen side', () => {
  const sideOf = (blocks, origin) => {
    const { pool, labels } = fairnessInput(casesOfBlocks(blocks), { origin });
    return unseenSide(pool, labels);
  };

  it.each([
    [
      'outcomes for the approved only',
      [
        ['A', 0.1, 5, 55],
        ['A', 0.9, 0, 0, 40],
      ],
      'supplied',
      'positive',
    ],
    [
      'random picks that came back from one side',
      [
        ['A', 0.9, 5, 15, 480],
        ['A', 0.1, 0, 0, 500],
      ],
      'random',
      'negative',
    ],
    [
      'a few overrides among the refused',
      [
        ['A', 0.1, 50, 550],
        ['A', 0.9, 2, 1, 400],
      ],
      'supplied',
      'positive',
    ],
    [
      'chosen labels',
      [
        ['A', 0.1, 5, 55],
        ['A', 0.9, 0, 0, 40],
      ],
      'chosen',
      null,
    ],
    [
      'too few labels to tell',
      [
        ['A', 0.1, 1, 5, 500],
        ['A', 0.9, 0, 0, 500],
      ],
      'supplied',
      null,
    ],
    [
      'a side too small to be hit',
      [
        ['A', 0.1, 5, 45, 950],
        ['A', 0.9, 0, 0, 20],
      ],
      'supplied',
      null,
    ],
    [
      'one side in full and a fair sample of the other',
      [
        ['A', 0.9, 150, 50],
        ['A', 0.1, 4, 36, 1960],
      ],
      'supplied',
      null,
    ],
  ])('with %s', (_, blocks, origin, side) => {
    expect(sideOf(blocks, origin)).toBe(side);
  });
});

describe('supplied-labels-not-random', () => {
  it('names the group that was favoured', () => {
    const blocks = [['A', 0.8, 80, 20, 100], ['A', 0.2, 20, 80, 100], ...ORDINARY_SAMPLE.slice(2)];
    expect(warningsOf(casesOfBlocks(blocks))['supplied-labels-not-random']).toMatch(
      /0% of the group [AB] \(group\) but/,
    );
    expect(warningsOf(casesOfBlocks(blocks), { origin: 'chosen' })).not.toHaveProperty(
      'supplied-labels-not-random',
    );
  });

  it('notices a file that marks only the events', () => {
    const blocks = [
      ['A', 0.6, 40, 0, 60],
      ['A', 0.4, 35, 0, 65],
    ];
    expect(warningsOf(casesOfBlocks(blocks))['supplied-labels-not-random']).toMatch(/all 75 are the same/);
  });

  it('seldom accuses a random sample, and never the queue', () => {
    const group = (name, rows) => ({ name, rows, baseRate: 0.3, tpr: 0.7, fpr: 0.2 });
    const input = fairnessInput(
      casesOfProcess([group('A', 1500), group('B', 400), group('C', 100)], new Random(1)),
    );
    const alarms = (strategy, relabel) =>
      Array.from({ length: 150 }, (_, run) => {
        const labels = revealLabels(
          input.pool,
          input.labels,
          { ...input.analysis, figures: ['fnr'], strategy },
          60,
          new Random(run),
        );
        const { pool } = input;
        return labelWarnings({ pool, labels: labels.map(relabel), unseen: unseenSide(pool, labels) });
      }).flat().length;
    expect(alarms('random', (label) => ({ ...label, origin: 'supplied' }))).toBeLessThanOrEqual(4);
    expect(alarms('default', (label) => label)).toBe(0);
  });
});
