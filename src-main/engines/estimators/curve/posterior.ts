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
import { squaresOf, worthOf } from '../../weights';
import { addScaled, CHAINS, drawCount, emptyDraws, streamFor, type Posterior } from '../posterior';
import { CurveFit } from './fit';
import { pointOf, type CurveModel } from './model';
import { stratify, type Stratum } from './strata';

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
  const { drawsPerChain, standard } = rules.sampler[effort];
  const kept = drawCount(input, effort);
  const attempts = rules.sampler[effort].attempts.map((plan) => ({ ...plan, draws: drawsPerChain }));
  // Where only a quarter of the draws would be kept, chains of half the length give nearly as good ones.
  if (2 * kept < CHAINS * drawsPerChain) attempts.unshift({ ...attempts[0], draws: drawsPerChain / 2 });
  const strata = stratify(input, model);
  for (let attempt = 0; ; attempt++) {
    // A further attempt takes most of what is left of the bar, so that it never runs backwards.
    const report = (share: number): void => onProgress?.(1 - power(0.1, attempt) * (1 - 0.9 * share));
    const fit = new CurveFit(model, strata, attempts[attempt], analysis.seed, report);
    const ess = (standard.ess * attempts[attempt].draws) / drawsPerChain;
    const diagnostics = checkSampling(fit, strata, { ...standard, ess }, attempt + 1);
    if (diagnostics?.reliable === false && attempt + 1 < attempts.length) continue;
    fit.thinTo(kept);
    const chanceOfEvent = (cell: number): Float64Array => fit.chances(pointOf(model, pool, cell));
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
  // Cells come in long runs of one part, on each side. A part gets the side's running total at the end of its run, less
  // that at the start, so a cell costs the same however many groupings there are.
  const sides = [0, 1].map(() => ({ right: new Float64Array(fit.draws), parts: groupings.map(() => -1) }));
  const moveTo = (cell: number | null, { right, parts }: (typeof sides)[number]): void =>
    groupings.forEach(({ partOfCell }, index) => {
      const [from, to, total] = [parts[index], cell === null ? -1 : partOfCell[cell], totals[index]];
      if (from === to) return;
      if (from >= 0) addScaled(total[from], total[from], 1, right);
      if (to >= 0) addScaled(total[to], total[to], -1, right);
      parts[index] = to;
    });
  for (const stratum of strata) {
    if (stratum.cells.some((cell) => labelled[cell] < pool.cells[cell].rows)) fit.chances(stratum, chances);
    const { predicted } = stratum;
    const { right } = sides[predicted];
    for (const cell of stratum.cells) {
      moveTo(cell, sides[predicted]);
      const [known, unlabelled] = [correct[cell], pool.cells[cell].rows - labelled[cell]];
      const worth = worthOf(pool.cells[cell].rows, squaresOf(pool.cells[cell]));
      for (let draw = 0; draw < right.length; draw++) {
        const events = random
          ? drawBinomial(random, unlabelled * worth, chances[draw]) / worth
          : Math.round(unlabelled * chances[draw] * GRAIN) / GRAIN;
        right[draw] += known + (predicted ? events : unlabelled - events);
      }
    }
  }
  for (const side of sides) moveTo(null, side);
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
