import { crc32 } from 'node:zlib';
import { formatPercent } from '../../../shared/format';
import { when } from '../../../shared/presentation/tables';
import type { BinaryCases } from '../../../src-main/engines/cases';
import { Random } from '../../../src-main/stats/random';
import { mean } from '../../../src-main/stats/summaries';
import { printTable, type Target } from '../../support/bench-output';
import { MISLEADING, misleadingCases } from '../../support/misleading';
import { deLongWidth, SCORED, scoreFigureTrials, withTiers, type Trial } from '../../support/ranking-trials';
import { hasSharedData } from '../../support/shared-data';
import { MISLEADING_FAMILIES, REAL_FILES } from './scenarios';

const BUDGETS = [200, 1000];

const POOLS = [
  ...(hasSharedData ? REAL_FILES : []).map((file) => ({ ...file, row: file.family })),
  ...MISLEADING.map((pool) => ({
    family: MISLEADING_FAMILIES[Number(pool.heldOut)],
    name: pool.name,
    row: pool.name + (pool.heldOut ? ' (held out)' : ''),
    cases: (random: Random) => misleadingCases(pool, random),
  })),
];

type Studied = (typeof POOLS)[number] & { trials: Trial[]; widthRatio: number };

function studyPool(pool: (typeof POOLS)[number], runs: number): Studied {
  const widths: number[][] = [];
  let last: { source: BinaryCases; label: ReturnType<typeof scoreFigureTrials> } | undefined;
  const trials = Array.from({ length: runs }, (_, run) => {
    const random = new Random(crc32(pool.name), run);
    const cases = pool.cases(random);
    if (last?.source !== cases) last = { source: cases, label: scoreFigureTrials(withTiers(cases)) };
    const budgets = BUDGETS.filter((budget) => budget < cases.outcome.length);
    const own = last.label(budgets, random);
    widths.push([own.aucGapWidth, deLongWidth(cases, BUDGETS[0], random)]);
    return own.trials;
  });
  const [own, deLong] = [0, 1].map((side) => mean(widths.map((pair) => pair[side]).filter(Number.isFinite)));
  console.error(`${pool.family}: ${pool.name}`);
  return { ...pool, trials: trials.flat(), widthRatio: own / deLong };
}

/** Each pool counts once, however many groups it has. */
function shareOf(
  pools: readonly Studied[],
  field: 'covered' | 'coveredFree' | 'wrongAndFirm',
  wanted: Partial<Trial>,
): number {
  const isWanted = (trial: Trial): boolean =>
    Object.entries(wanted).every(([key, value]) => trial[key] === value);
  const shares = pools.map(({ trials }) =>
    mean(trials.filter(isWanted).map((trial) => Number(trial[field]))),
  );
  return mean(shares.filter(Number.isFinite));
}

/** The AUC, the tiers and the risk at equal score, under a validation's default plan. */
export function studyScoreFigures(runs: number, only?: string): Target[] {
  const pools = POOLS.filter(({ family, name }) => `${family} ${name}`.match(only ?? '')).map((pool) =>
    studyPool(pool, runs),
  );
  const rows = [...new Set(pools.map(({ row }) => row))].map((name) =>
    pools.filter(({ row }) => row === name),
  );
  for (const budget of BUDGETS) {
    printTable(
      `Coverage at ${budget} labels: credible / model-free`,
      ['Data', ...SCORED, 'Wrong and firm', 'Width over DeLong’s at 200'],
      rows.map((own) => [
        own[0].row,
        ...SCORED.map((figure) =>
          (['covered', 'coveredFree'] as const)
            .map((field) => (100 * shareOf(own, field, { budget, figure })).toFixed(0))
            .join(' / '),
        ),
        own.flatMap(({ trials }) => trials).filter((trial) => trial.budget === budget && trial.wrongAndFirm)
          .length,
        mean(own.map(({ widthRatio }) => widthRatio)).toFixed(2),
      ]),
    );
  }
  const isMisleading = ({ family }: Studied): boolean => MISLEADING_FAMILIES.includes(family);
  const [real, misleading] = [pools.filter((pool) => !isMisleading(pool)), pools.filter(isMisleading)];
  const ratio = mean(real.map(({ widthRatio }) => widthRatio));
  const wrong = Math.max(
    ...(['AUC gap', 'Risk at equal score'] as const).map((figure) =>
      shareOf(misleading, 'wrongAndFirm', { figure }),
    ),
  );
  return [
    ...when(real.length > 0, ...SCORED).map((figure) => {
      const [found, free] = (['covered', 'coveredFree'] as const).map((field) =>
        shareOf(real, field, { figure, budget: BUDGETS[0] }),
      );
      return {
        target: `${figure}, real files: coverage at least 93%`,
        found: `${formatPercent(found)} / ${formatPercent(free)}`,
        met: found >= 0.93,
      };
    }),
    {
      target: 'Wrong firm verdicts, misleading pools: at most 1%',
      found: formatPercent(wrong),
      met: wrong <= 0.01,
    },
    ...when(real.length > 0, {
      target: 'Width of the AUC gap over DeLong’s: at most 0.7',
      found: ratio.toFixed(2),
      met: ratio <= 0.7,
    }),
  ];
}
