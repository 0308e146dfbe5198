import type { BinaryInput } from '../../../src-main/engines/input';
import { createFairnessSelector } from '../../../src-main/engines/selection/gaps/selector';
import { Random } from '../../../src-main/stats/random';
import { mean, quantile } from '../../../src-main/stats/summaries';
import { printTable, type Target } from '../../support/bench-output';
import { binaryCases } from '../../support/binary-cases';
import { analyseFairness, fairnessInput } from '../../support/fairness-inputs';
import { casesOfFile } from '../../support/scored-files';
import { hasSharedData } from '../../support/shared-data';
import { LABELS, syntheticRows } from './synthetic';
import { timed } from './timed';

const SEEDS = [1, 2, 3];
const PICKS = 200;
const SHARES = { race: [0.5, 0.33, 0.09, 0.05, 0.02, 0.01], sex: [0.7, 0.3], age: [0.55, 0.25, 0.2] };
const CROSSINGS = [
  ['race', 'sex'],
  ['race', 'age'],
  ['sex', 'age'],
  ['race', 'sex', 'age'],
];

function syntheticAudit(
  rows: number,
  shares: Record<string, number[]>,
  intersections: string[][] = [],
): BinaryInput {
  return fairnessInput(binaryCases({ ...syntheticRows(rows, shares), intersections }));
}

function compasAudit(): BinaryInput {
  const references = { race: 'Caucasian', sex: 'Male', age_cat: '25 - 45' };
  const intersections = CROSSINGS.map((parts) => parts.map((part) => (part === 'age' ? 'age_cat' : part)));
  const columns = {
    score: 'decile_score',
    scale: 'points',
    threshold: 5,
    outcome: 'two_year_recid',
  } as const;
  return fairnessInput(
    casesOfFile({ file: 'compas-deciles.csv', ...columns, references, intersections, labelled: LABELS }),
  );
}

const AUDITS = [
  { name: 'Six groups, 2,000 rows', make: () => syntheticAudit(2000, { race: SHARES.race }), seconds: 1 },
  { name: 'Six groups, 2,000,000 rows', make: () => syntheticAudit(2e6, { race: SHARES.race }), seconds: 1 },
  {
    name: 'Race, sex, age and four intersections, 20,000 rows',
    make: () => syntheticAudit(2e4, SHARES, CROSSINGS),
    seconds: 5,
  },
  ...(hasSharedData ? [{ name: 'The same on COMPAS deciles', make: compasAudit, seconds: 5 }] : []),
];

/** As the queue does after every label: a new selector from all the labels so far, and one pick. */
function pickMilliseconds({ pool, labels, plan, analysis }: BinaryInput): number {
  const available = Int32Array.from(pool.cells, ({ rows }) => rows);
  for (const { cell, count } of labels) available[cell] -= count;
  const aim = { ...analysis, figures: plan.primaryFigures, strategy: 'default' } as const;
  const times = Float64Array.from(
    { length: PICKS },
    (_, pick) =>
      timed(() => createFairnessSelector(pool, labels, available, aim).choose(new Random(pick))).wall,
  );
  return 1000 * quantile(times.sort(), 0.95);
}

export function timeFits(): Target[] {
  const targets: Target[] = [];
  const picks: number[] = [];
  const rows = AUDITS.map(({ name, make, seconds }) => {
    const input = make();
    const runs = SEEDS.map((seed) =>
      timed(() => analyseFairness({ ...input, analysis: { ...input.analysis, seed } }, 'full')),
    );
    const checks = runs.map(({ result }) => result.diagnostics);
    const ess = Math.min(...checks.flatMap(({ bulkEss, tailEss }) => [bulkEss, tailEss]));
    const [cpu, wall] = [mean(runs.map((run) => run.cpu)), mean(runs.map((run) => run.wall))];
    picks.push(pickMilliseconds(input));
    targets.push({
      target: `${name}: ${seconds} s, ESS 1,000`,
      found: `${cpu.toFixed(2)} s, ESS ${ess.toFixed(0)}`,
      met: cpu <= seconds && checks.every(({ reliable }) => reliable),
    });
    const attempts = Math.max(...checks.map((check) => check.attempts));
    return [name, cpu.toFixed(2), wall.toFixed(2), ess.toFixed(0), attempts, picks.at(-1).toFixed(1)];
  });
  printTable(
    'The default analysis of 1,000 labels',
    ['Audit', 'CPU s', 'Wall s', 'Least ESS', 'Attempts', 'Next case, ms'],
    rows,
  );
  const slowest = Math.max(...picks);
  return [
    ...targets,
    { target: 'Next case chosen in 50 ms', found: `${slowest.toFixed(1)} ms`, met: slowest <= 50 },
  ];
}
