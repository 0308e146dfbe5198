import type { Target } from '../../support/bench-output';
import { MAIN } from './scenarios';
import { cellCoverages, distinct, points, where, type Entry } from './tally';

function coverageTargets(title: string, entries: readonly Entry[]): Target[] {
  const means = distinct(entries, 'strategy').flatMap((strategy) =>
    distinct(entries, 'budget').map((budget) => ({
      budget,
      mean: points(where(entries, { strategy, budget }), 'covered'),
    })),
  );
  const low = Math.min(...means.map(({ mean }) => mean));
  const high = Math.max(...means.filter(({ budget }) => budget >= 40).map(({ mean }) => mean));
  const floor = (least: number, range: string, among: readonly Entry[]): Target => {
    const cells = cellCoverages(among);
    const under = cells.filter(({ coverage }) => coverage < least).length;
    return {
      target: `${title}: no cell under ${least}% ${range}`,
      found: `${under} of ${cells.length} under; least ${cells[0].coverage.toFixed(1)}% (${cells[0].cell})`,
      met: under === 0,
    };
  };
  return [
    { target: `${title}: mean coverage at least 94%`, found: `${low.toFixed(2)}%`, met: low >= 94 },
    {
      target: `${title}: mean coverage at most 98.5% from 40 labels`,
      found: `${high.toFixed(2)}%`,
      met: high <= 98.5,
    },
    floor(
      88,
      'from 100 labels',
      entries.filter(({ budget }) => budget >= 100),
    ),
    floor(75, 'anywhere', entries),
  ];
}

function sharpnessTargets(accuracy: readonly Entry[]): Target[] {
  const random = where(accuracy, { strategy: 'random' });
  const ratio = (entries: Entry[], field: 'error' | 'width', method: Entry['method']): number =>
    points(where(entries, { method: 'robust' }), field) / points(where(entries, { method }), field);
  const error = ratio(random, 'error', 'hierarchical');
  const widths = [10, 40, 100, 200].map((budget) => ratio(where(random, { budget }), 'width', 'counts'));
  const chosen = points(where(accuracy, { strategy: 'default', budget: 100 }), 'error');
  return [
    {
      target: "Accuracy gap: error at most 1.05 of hierarchical's",
      found: error.toFixed(3),
      met: error <= 1.05,
    },
    {
      target: "Accuracy gap: width at most 0.6 of counts' at 10, 40, 100 and 200 labels",
      found: widths.map((width) => width.toFixed(3)).join(', '),
      met: Math.max(...widths) <= 0.6,
    },
    {
      target: 'Accuracy gap: error at most 3.2 points with 100 chosen labels',
      found: chosen.toFixed(2),
      met: chosen <= 3.2,
    },
  ];
}

export function judgeTargets(entries: readonly Entry[]): Target[] {
  return distinct(entries, 'family').flatMap((family) => {
    const robust = where(entries, { family, method: 'robust' });
    if (family !== MAIN) return coverageTargets(family, robust);
    return [
      ...coverageTargets('Random labels', where(robust, { strategy: 'random' })),
      ...coverageTargets('Chosen labels', where(robust, { strategy: 'default' })),
      ...sharpnessTargets(where(entries, { family, figure: 'accuracy' })),
    ];
  });
}
