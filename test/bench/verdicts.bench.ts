// How often a verdict is wrong, and how many labels a right one takes. Flags: --runs N, --only pools|groups|scores.
import { parseArgs } from 'node:util';
import { crc32 } from 'node:zlib';
import { formatPercent } from '../../shared/format';
import { when } from '../../shared/presentation/tables';
import { Random } from '../../src-main/stats/random';
import { printTable, printTargets, type Target } from '../support/bench-output';
import { countRandomLabels, followQueue, type Audit } from './verdicts/audits';
import { studyManyGroups } from './verdicts/many-groups';
import { NEAR_TOLERANCE, POOLS, SCORE_POOLS, type VerdictPool } from './verdicts/pools';

const { values } = parseArgs({
  options: { runs: { type: 'string', default: '24' }, only: { type: 'string' } },
});
const runs = Number(values.runs);

interface Studied extends VerdictPool {
  audits: Audit[];
  /** For each planned gap: the median labels to a right firm verdict, from the queue and from counting. */
  medians: [queue: number, counting: number][];
}

function median(values: readonly number[]): number {
  return values.toSorted((a, b) => a - b)[values.length >> 1];
}

function studyPool(pool: VerdictPool): Studied {
  const counted: number[][] = [];
  const audits = Array.from({ length: runs * pool.repeats }, (_, run) => {
    const random = new Random(crc32(pool.name), run);
    const study = pool.study(random, run);
    const audit = followQueue(study, random);
    if (study.most === study.whole.labels.length) counted.push(countRandomLabels(study, random));
    return audit;
  });
  const medians = (counted[0] ?? []).map((_, gap): [number, number] => [
    median(audits.map(({ labels }) => labels[gap])),
    median(counted.map((labels) => labels[gap])),
  ]);
  console.error(`${pool.name}: done`);
  return { ...pool, audits, medians };
}

const FAULTS = {
  wrongAtStop: 'Firm, at the stop',
  wrongEver: 'Firm, ever',
  withinAtStop: 'Within, at the stop',
  withinAtBudget: 'Within, at the budget',
  withinEver: 'Within, ever',
};

type Fault = keyof typeof FAULTS;

function shareOf(pools: readonly Studied[], fault: Fault): number {
  const audits = pools.flatMap((pool) => pool.audits);
  return audits.filter((audit) => audit[fault]).length / audits.length;
}

/** Over the planned gaps of these pools, the median of the queue's median labels over counting's. */
function labelRatio(pools: readonly Studied[]): number {
  return median(pools.flatMap(({ medians }) => medians.map(([queue, counting]) => queue / counting)));
}

function judge(pools: readonly Studied[]): Target[] {
  const atMost = (target: string, found: number, limit: number): Target => ({
    target: `${target}: at most ${formatPercent(limit, 0)}`,
    found: formatPercent(found),
    met: found <= limit,
  });
  const isCounted = pools.some(({ medians }) => medians.length > 0);
  const worst = (fault: Fault): number => Math.max(...pools.map((pool) => shareOf([pool], fault)));
  const families = [...new Set(pools.map(({ family }) => family))].filter((name) => name !== NEAR_TOLERANCE);
  return [
    atMost('Wrong firm verdicts at the stop, overall', shareOf(pools, 'wrongAtStop'), 0.01),
    atMost('The same, in the worst pool', worst('wrongAtStop'), 0.03),
    atMost('Wrong `within` at the stop, in the worst pool', worst('withinAtStop'), 0.05),
    atMost('The same, at the budget', worst('withinAtBudget'), 0.05),
    ...when(isCounted, atMost("Labels to a right firm verdict, over counting's", labelRatio(pools), 0.5)),
    ...when(isCounted, ...families).map((name) =>
      atMost(`The same: ${name}`, labelRatio(pools.filter(({ family }) => family === name)), 0.5),
    ),
  ];
}

for (const [part, all] of Object.entries({ pools: POOLS, scores: SCORE_POOLS })) {
  if ((values.only ?? part) !== part) continue;
  const pools = all.map(studyPool);
  const faults: Fault[] = Object.keys(FAULTS) as Fault[];
  printTable(
    'Audits with a wrong verdict, and median labels to a right firm one: queue / counting',
    ['Family', 'Pool', 'Audits', ...Object.values(FAULTS), 'Labels', 'Ratio'],
    pools.map((pool) => [
      ...[pool.family, pool.name, pool.audits.length],
      ...faults.map((fault) => formatPercent(shareOf([pool], fault))),
      pool.medians.map((pair) => pair.join(' / ')).join(', '),
      pool.medians.length > 0 ? labelRatio([pool]).toFixed(2) : '',
    ]),
  );
  printTargets(judge(pools));
}

if ((values.only ?? 'groups') === 'groups') {
  printTable(
    `Audits of an even-handed model that report a gap (${runs} a row)`,
    ['Groups', 'Labels', 'Any figure', 'Primary figures', 'Primary and firm'],
    [6, 40].flatMap((groups) =>
      [200, null].map((budget) => {
        const { anyFigure, primary, firm } = studyManyGroups(groups, budget, runs);
        return [groups, budget ?? 'all', ...[anyFigure, primary, firm].map((share) => formatPercent(share))];
      }),
    ),
  );
}

console.log(`\nCPU time: ${Math.round(process.cpuUsage().user / 1e6)} s`);
