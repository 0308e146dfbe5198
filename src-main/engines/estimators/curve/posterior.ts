import { ESTIMATORS } from '../../../../shared/estimators';
import type { Diagnostics } from '../../../../shared/results';
import { mixingJudge } from '../../../stats/diagnostics';
import { power } from '../../../stats/elementary';
import { mean } from '../../../stats/summaries';
import { drawBinomial } from '../../../stats/variates';
import type { Progress } from '../../cases';
import { countByCell, type BinaryInput } from '../../input';
import type { Effort, SamplerRules } from '../../rules';
import type { Grouping } from '../../slices';
import { CHAINS, drawCount, emptyDraws, streamFor, type Posterior } from '../posterior';
import { CurveFit } from './fit';
import type { CurveModel } from './model';
import { clipped, stratify, type Stratum } from './strata';

/** Expected counts are multiples of one over this, so that they have the same sum in any order. */
const GRAIN = 1 << 20;

/** Samples a curve model, again with more care while it fails its checks. */
export function curvePosterior(
  input: BinaryInput,
  model: CurveModel,
  effort: Effort,
  onProgress?: Progress,
): Posterior & { chanceOfEvent: (cell: number) => Float64Array } {
  const { pool, analysis, rules } = input;
  const { attempts, drawsPerChain, standard } = rules.sampler[effort];
  const strata = stratify(input, model);
  for (let attempt = 0; ; attempt++) {
    // A further attempt takes most of what is left of the bar, so that it never runs backwards.
    const report = (share: number): void => onProgress?.(1 - power(0.1, attempt) * (1 - 0.9 * share));
    const fit = new CurveFit(
      model,
      strata,
      { ...attempts[attempt], draws: drawsPerChain },
      analysis.seed,
      report,
    );
    const diagnostics = checkSampling(fit, strata, standard, attempt + 1);
    if (diagnostics?.reliable === false && attempt + 1 < attempts.length) continue;
    fit.thinTo(drawCount(input, effort));
    const chanceOfEvent = (cell: number): Float64Array =>
      fit.chances({ ...pool.cells[cell], probability: clipped(pool.cells[cell].probability, model.clip) });
    return {
      correct: (groupings) => completeCells(input, fit, strata, groupings),
      meanAccuracy: (cell) => Math.abs(1 - pool.cells[cell].predicted - mean(chanceOfEvent(cell))),
      chanceOfEvent,
      diagnostics,
    };
  }
}

/** A labelled row counts as its label, and the rest as the curve has them. */
function completeCells(
  input: BinaryInput,
  fit: CurveFit,
  strata: readonly Stratum[],
  groupings: readonly Grouping[],
): Float64Array[][] {
  const { pool, analysis } = input;
  const { labelled, correct } = countByCell(input);
  const random =
    ESTIMATORS[analysis.method].fillsIn === 'outcomes' ? streamFor(analysis.seed, 'outcomes') : null;
  const totals = groupings.map((grouping) => emptyDraws(grouping, fit.draws));
  const chances = new Float64Array(fit.draws);
  const right = new Float64Array(fit.draws);
  for (const stratum of strata) {
    if (stratum.labelled < stratum.rows) fit.chances(stratum, chances);
    const { predicted } = stratum;
    for (const cell of stratum.cells) {
      const [known, unlabelled] = [correct[cell], pool.cells[cell].rows - labelled[cell]];
      for (let draw = 0; draw < right.length; draw++) {
        const events = random
          ? drawBinomial(random, unlabelled, chances[draw])
          : Math.round(unlabelled * chances[draw] * GRAIN) / GRAIN;
        right[draw] = known + (predicted ? events : unlabelled - events);
      }
      groupings.forEach(({ partOfCell }, index) => {
        if (partOfCell[cell] < 0) return;
        const total = totals[index][partOfCell[cell]];
        for (let draw = 0; draw < total.length; draw++) total[draw] += right[draw];
      });
    }
  }
  return totals;
}

/** The worst mixing over the shared coefficients and the chances that the figures are made of. None without labels. */
function checkSampling(
  fit: CurveFit,
  strata: readonly Stratum[],
  standard: SamplerRules['standard'],
  attempts: number,
): Diagnostics | undefined {
  const { divergences, draws } = fit;
  if (divergences === null) return undefined;
  // Each side of a profile speaks through its best-labelled stratum.
  const arms = new Map<number, Stratum>();
  for (const stratum of strata.toSorted((a, b) => b.labelled - a.labelled || b.rows - a.rows)) {
    const arm = 2 * stratum.profile + stratum.predicted;
    if (arms.size < standard.arms && !arms.has(arm)) arms.set(arm, stratum);
  }
  const judge = mixingJudge(draws, CHAINS);
  const judged = [...fit.shared, ...[...arms.values()].map((stratum) => fit.chances(stratum))].flatMap(
    (series) => judge(series) ?? [],
  );
  const finite = (value: number): number | null => (Number.isFinite(value) ? value : null);
  const rHat = finite(Math.max(...judged.map((mixing) => mixing.rHat)));
  const bulkEss = finite(Math.min(...judged.map((mixing) => mixing.bulkEss)));
  const tailEss = finite(Math.min(...judged.map((mixing) => mixing.tailEss)));
  const reliable =
    rHat !== null &&
    rHat <= standard.rHat &&
    Math.min(bulkEss ?? 0, tailEss ?? 0) >= standard.ess &&
    divergences <= standard.divergentShare * draws;
  return { chains: CHAINS, draws, rHat, bulkEss, tailEss, divergences, attempts, reliable };
}
