import type { Target } from '../../support/bench-output';
import { GAP_FIGURES } from '../../support/coverage-trials';
import { MISLEADING } from '../../support/misleading';
import { BUDGETS, MAIN } from './scenarios';
import { cellCoverages, distinct, points, where, type Entry } from './tally';

/** Edition 1's `robust` and its queue on the 24 cells, in points at each budget, over this study's first 60 runs. */
const EDITION_1 = {
  random: {
    accuracy: { error: [5.17, 4.62, 3.89, 2.97, 1.45], width: [35.7, 27.9, 21.7, 16.3, 7.8] },
    tpr: { error: [4.19, 4.54, 4.5, 3.84, 2.67], width: [42.5, 35.3, 29.1, 23.1, 14.9] },
    fpr: { error: [2.84, 2.59, 2.23, 1.84, 1.02], width: [20.5, 16.7, 13.7, 10.7, 5.5] },
    ppv: { error: [10.11, 9.44, 8.48, 6.94, 4.07], width: [70.2, 60.4, 49.5, 38.2, 20.8] },
    npv: { error: [7.83, 7.13, 5.71, 4.13, 2.2], width: [51.3, 39.4, 30.4, 22.5, 11.2] },
  },
  default: {
    accuracy: { error: [4.79, 4.12, 3.2, 2.36, 1.28], width: [33.8, 25.4, 18.4, 13.0, 6.5] },
    tpr: { error: [4.62, 4.61, 4.34, 3.31, 2.11], width: [39.7, 32.3, 25.5, 19.0, 10.8] },
    fpr: { error: [2.48, 2.45, 1.9, 1.37, 0.85], width: [20.5, 15.8, 11.0, 7.8, 4.3] },
    ppv: { error: [10.94, 9.83, 7.23, 4.9, 2.43], width: [68.2, 55.8, 38.3, 25.2, 12.3] },
    npv: { error: [7.87, 6.35, 4.74, 3.27, 1.45], width: [49.0, 35.9, 25.5, 17.3, 7.1] },
  },
};

function floor(title: string, least: number, among: readonly Entry[]): Target {
  const cells = cellCoverages(among);
  const under = cells.filter(({ coverage }) => coverage < least).length;
  return {
    target: `${title}: no cell under ${least}%`,
    found: `${under} of ${cells.length} under; least ${cells[0].coverage.toFixed(1)}% (${cells[0].cell})`,
    met: under === 0,
  };
}

function modelFreeTargets(entries: readonly Entry[]): Target[] {
  const free = where(entries, { method: 'model-free' });
  const means = distinct(free, 'family').flatMap((family) =>
    distinct(where(free, { family }), 'name').map((name) => points(where(free, { family, name }), 'covered')),
  );
  const mean = means.reduce((sum, each) => sum + each) / means.length;
  return [
    {
      target: 'Model-free: coverage of 94% to 97%, averaged over the scenarios',
      found: `${mean.toFixed(2)}%`,
      met: mean >= 94 && mean <= 97,
    },
    ...distinct(free, 'family').map((family) => floor(`Model-free, ${family}`, 90, where(free, { family }))),
  ];
}

function overFlaggedTargets(entries: readonly Entry[]): Target[] {
  const gap = where(entries, { name: MISLEADING[0].name, method: 'robust', figure: 'fpr' });
  return Object.entries({ 100: 80, 200: 90 }).map(([budget, least]) => {
    const found = points(where(gap, { budget: Number(budget) }), 'covered');
    return {
      target: `Over-flagged FPR gap: credible coverage at least ${least}% at ${budget} labels`,
      found: `${found.toFixed(1)}%`,
      met: found >= least,
    };
  });
}

/** What a prior that can be surprised costs where groups are alike, gap by gap, averaged over the budgets. */
function priceTargets(robust: readonly Entry[]): Target[] {
  return distinct(robust, 'strategy').flatMap((strategy) =>
    Object.entries({ error: 1.08, width: 1.15 }).map(([field, most]: ['error' | 'width', number]) => {
      const ratios = GAP_FIGURES.map((figure) =>
        BUDGETS.map(
          (budget, index) =>
            points(where(robust, { strategy, figure, budget }), field) /
            EDITION_1[strategy][figure][field][index],
        ),
      );
      const means = ratios.map((byBudget) => byBudget.reduce((sum, ratio) => sum + ratio) / BUDGETS.length);
      return {
        target: `${MAIN}, ${strategy} labels: ${field} at most ${most} of edition 1's`,
        found: `${means.map((mean) => mean.toFixed(2)).join(', ')}; at one budget, up to ${Math.max(...ratios.flat()).toFixed(2)}`,
        met: Math.max(...means) <= most,
      };
    }),
  );
}

function credibleTargets(title: string, entries: readonly Entry[]): Target[] {
  const means = BUDGETS.map((budget) => points(where(entries, { budget }), 'covered'));
  const [low, high] = [Math.min(...means), Math.max(...means.slice(1))];
  return [
    { target: `${title}: mean coverage at least 94%`, found: `${low.toFixed(2)}%`, met: low >= 94 },
    { target: `${title}: at most 98.5% from 40 labels`, found: `${high.toFixed(2)}%`, met: high <= 98.5 },
    floor(
      `${title}, from 100 labels`,
      88,
      entries.filter(({ budget }) => budget >= 100),
    ),
    floor(title, 75, entries),
  ];
}

function sharpnessTargets(accuracy: readonly Entry[]): Target[] {
  const random = where(accuracy, { strategy: 'random' });
  const ratio = (entries: Entry[], field: 'error' | 'width', method: Entry['method']): number =>
    points(where(entries, { method: 'robust' }), field) / points(where(entries, { method }), field);
  const error = ratio(random, 'error', 'hierarchical');
  const widths = [10, 40, 100, 200].map((budget) => ratio(where(random, { budget }), 'width', 'counts'));
  const chosen = points(where(accuracy, { method: 'robust', strategy: 'default', budget: 100 }), 'error');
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
  const targets = [...modelFreeTargets(entries), ...overFlaggedTargets(entries)];
  const robust = where(entries, { family: MAIN, method: 'robust' });
  if (robust.length === 0) return targets;
  return [
    ...targets,
    ...priceTargets(robust),
    ...credibleTargets('Random labels', where(robust, { strategy: 'random' })),
    ...credibleTargets('Chosen labels', where(robust, { strategy: 'default' })),
    ...sharpnessTargets(where(entries, { family: MAIN, figure: 'accuracy' })),
  ];
}
