import { SCORE_FIGURES } from '../../../shared/figures';
import type { BinaryCases } from '../../../src-main/engines/cases';
import type { Random } from '../../../src-main/stats/random';
import { casesOfProcess, fairnessInput } from '../../support/fairness-inputs';
import { MISLEADING, misleadingCases } from '../../support/misleading';
import { casesOfFile } from '../../support/scored-files';
import { hasSharedData } from '../../support/shared-data';
import { MISLEADING_FAMILIES, SPLITS } from '../coverage/scenarios';
import type { Study } from './audits';

export interface VerdictPool {
  family: string;
  name: string;
  study: (random: Random, run: number) => Study;
  /** A pool where wrong verdicts are likeliest takes this many times the runs. */
  repeats: number;
}

export const NEAR_TOLERANCE = 'Near the tolerance';

/** The default plan, about the file, so that labelling every row would settle it. */
function ofFile(cases: BinaryCases, run: number): Study {
  const whole = fairnessInput(cases, { analysis: { scope: 'file', seed: run } });
  return { whole, growth: 1.5, most: whole.labels.length };
}

const misleading = MISLEADING.map((pool): VerdictPool => ({
  family: MISLEADING_FAMILIES[Number(pool.heldOut)],
  name: pool.name,
  study: (random, run) => ofFile(misleadingCases(pool, random), run),
  repeats: 1,
}));

const real = [SPLITS[1], SPLITS[2]].map(({ file, attribute, reference, name }): VerdictPool => {
  let cases: BinaryCases | undefined;
  const scored = {
    file: `${file}.csv`,
    score: 'lr',
    references: { [attribute]: reference },
    againstRest: true,
  };
  return {
    family: 'Real',
    name,
    study: (_, run) => ofFile((cases ??= casesOfFile(scored)), run),
    repeats: 1,
  };
});

const RATES = { baseRate: 0.3, tpr: 0.7, fpr: 0.15 };

/** The hardest case for the bar: one planned verdict, so that no other comparison raises it, and a truth close to the line. */
const nearTolerance = [0.045, 0.055].map((truth): VerdictPool => ({
  family: NEAR_TOLERANCE,
  name: `FPR gap of ${(100 * truth).toFixed(1)}`,
  study: (random, run) => {
    const groups = [
      { name: 'reference', rows: 4000, ...RATES },
      { name: 'watched', rows: 2000, ...RATES, fpr: RATES.fpr + truth },
    ];
    const whole = fairnessInput(casesOfProcess(groups, random), {
      analysis: { seed: run },
      plan: { primaryFigures: ['fpr'], labelBudget: 1200 },
    });
    return { whole, growth: 1.3, most: 1200, truth };
  },
  repeats: 3,
}));

export const POOLS = [...misleading, ...(hasSharedData ? real : []), ...nearTolerance];

/** The AUC and the risk at equal score alone, so that no other comparison raises the bar, up to half of the file. */
export const SCORE_POOLS = misleading.map((pool): VerdictPool => ({
  ...pool,
  study(random, run) {
    const { whole, most } = pool.study(random, run);
    return {
      whole: { ...whole, plan: { ...whole.plan, primaryFigures: [...SCORE_FIGURES] } },
      growth: 2,
      most: most / 2,
    };
  },
}));
