import type { Figure } from '../../figures';
import type { Diagnostics } from '../../../../../shared/results';
import { mixingJudge, type Mixing } from '../../stats/diagnostics';
import type { Partition } from '../../../../engines/population';
import { CHAINS, type CurveFit } from './curve-fit';
import { figureDraws, gapDraws } from './figure-draws';
import type { Effort } from './posterior';
import type { Stratum } from './strata';

interface Standard {
  /** FNR and TNR are complements of these, and the favourable rate owes nothing to the sampler. */
  figures: readonly Figure[];
  /** The best-labelled groups of each partition. The rest lean on the prior, which mixes freely. */
  groups: number;
  rHat: number;
  /** In the bulk and in the tails. */
  ess: number;
  divergentShare: number;
}

const STANDARDS: Record<Effort, Standard> = {
  full: {
    figures: ['accuracy', 'tpr', 'fpr', 'ppv', 'npv', 'baseRate'],
    groups: 40,
    rHat: 1.01,
    ess: 1000,
    divergentShare: 0.001,
  },
  quick: { figures: ['accuracy'], groups: 8, rHat: 1.1, ess: 50, divergentShare: 0.02 },
};

export type Checks = Omit<Diagnostics, 'attempts'>;

/** The worst mixing over the shared coefficients and the reported figures and gaps, and whether it is good enough. */
export function checkSampling(
  fit: CurveFit,
  divergences: number,
  partitions: readonly Partition[],
  strata: readonly Stratum[],
  tables: Float64Array[][],
  effort: Effort,
): Checks {
  const standard = STANDARDS[effort];
  const judge = mixingJudge(fit.draws, CHAINS);
  const found: (Mixing | null)[] = fit.shared.map(judge);
  partitions.forEach((split, partition) => {
    const groups = bestLabelled(split, strata).slice(0, standard.groups);
    for (const figure of standard.figures) {
      const drawsOf = (group: number): Float64Array =>
        figureDraws({ tables }, partition, group, figure, 'positive');
      const reference = drawsOf(split.reference);
      found.push(judge(reference));
      for (const group of groups) {
        if (group === split.reference) continue;
        const draws = drawsOf(group);
        const gaps = gapDraws(draws, reference);
        found.push(judge(draws), gaps.length === fit.draws ? judge(gaps) : null);
      }
    }
  });

  const judged = found.filter((mixing) => mixing !== null);
  const finite = (value: number): number | null => (Number.isFinite(value) ? value : null);
  const rHat = finite(Math.max(...judged.map((mixing) => mixing.rHat)));
  const bulkEss = finite(Math.min(...judged.map((mixing) => mixing.bulkEss)));
  const tailEss = finite(Math.min(...judged.map((mixing) => mixing.tailEss)));
  const reliable =
    rHat !== null &&
    rHat <= standard.rHat &&
    Math.min(bulkEss ?? 0, tailEss ?? 0) >= standard.ess &&
    divergences <= standard.divergentShare * fit.draws;
  return { chains: CHAINS, draws: fit.draws, rHat, bulkEss, tailEss, divergences, reliable };
}

function bestLabelled({ groups, groupOfProfile }: Partition, strata: readonly Stratum[]): number[] {
  const labels = groups.map(() => 0);
  for (const { profile, labelled } of strata) labels[groupOfProfile[profile]] += labelled;
  return groups.map((_, group) => group).sort((a, b) => labels[b] - labels[a]);
}

/** Several fits reported as one: the worst of each measure. */
export function worstOf(first: Diagnostics, second: Diagnostics): Diagnostics {
  const worse = (
    key: 'rHat' | 'bulkEss' | 'tailEss',
    pick: (a: number, b: number) => number,
  ): number | null => {
    const [a, b] = [first[key], second[key]];
    return a === null || b === null ? null : pick(a, b);
  };
  return {
    ...first,
    rHat: worse('rHat', Math.max),
    bulkEss: worse('bulkEss', Math.min),
    tailEss: worse('tailEss', Math.min),
    divergences: first.divergences + second.divergences,
    attempts: Math.max(first.attempts, second.attempts),
    reliable: first.reliable && second.reliable,
  };
}
