import { isRate, needsOutcomes, type Figure } from '../../../shared/figures';
import type { Gap, Results } from '../../../shared/results';
import type { Alternative, FindingSensitivity, Sensitivity } from '../../../shared/sensitivity';
import { verdictOf } from '../../stats/summaries';
import type { Progress } from '../cases';
import { fitAudit } from '../estimators/estimators';
import { modelFree } from '../estimators/model-free';
import { gapBetween, isAvailable, ratesByPartition, type BinaryFit } from '../figures/group-rates';
import { once } from '../figures/quantities';
import { bothSides } from '../tallies';
import {
  otherMethods,
  otherPriorScales,
  otherReferences,
  otherThresholds,
  type Variant,
} from './alternatives';
import { leadingRegion } from './guard';
import { sureness } from './outcome-verdict';

/** The audit's own gap in one primary figure of one group. */
interface Finding {
  partition: number;
  group: number;
  figure: Figure;
  own: Gap;
}

type Outcome = Omit<Alternative<never>, 'choice'>;

/** How many Monte Carlo standard errors a probability must lie from the level before a change of verdict is believed. */
const MARGIN = 2;

/** Every primary finding under the thresholds, references, estimators and prior scales that were not chosen. */
export function analyseSensitivity(
  fit: BinaryFit,
  results: Omit<Results, 'edition'>,
  onProgress?: Progress,
): Sensitivity {
  const { pool, rules } = fit;
  const findings = results.attributes.flatMap(({ groups }, partition) =>
    groups.flatMap(({ gaps }, group) =>
      // Other choices are not tried on proxied groups, whose doubt lies in the readings of the proxy.
      gaps && !pool.population.partitions[partition].proxied
        ? results.primaryFigures
            .filter(isRate)
            .map((figure): Finding => ({ partition, group, figure, own: gaps[figure] }))
        : [],
    ),
  );
  const needsFits = findings.some(isModelled);
  // With every outcome known there is nothing left for an estimator or its prior to fill in.
  const estimatorMatters = needsFits && results.labelled < results.rows;
  const breadth =
    estimatorMatters && pool.population.profiles > rules.alternatives.manyProfiles ? 'narrow' : 'wide';
  const thresholds = otherThresholds(fit, breadth);
  const methods = estimatorMatters ? otherMethods(fit) : [];
  const priorScales = estimatorMatters ? otherPriorScales(fit, breadth) : [];

  let done = 0;
  /** By finding, then variant. One posterior is held at a time. */
  const tryAll = <Choice>(
    variants: readonly Variant<Choice>[],
    applies: (finding: Finding) => boolean,
  ): Alternative<Choice>[][] => {
    const alternatives = findings.map((): Alternative<Choice>[] => []);
    for (const { choice, input } of variants) {
      const restate = restater(fitAudit(needsFits ? input : { ...input, labels: [] }, 'quick'));
      findings.forEach(
        (finding, index) => applies(finding) && alternatives[index].push({ choice, ...restate(finding) }),
      );
      onProgress?.(++done / (thresholds.length + methods.length + priorScales.length));
    }
    return alternatives;
  };
  const byThreshold = tryAll(thresholds, () => true);
  const byMethod = tryAll(methods, isModelled);
  const byPriorScale = tryAll(priorScales, isModelled);
  const restateOwn = restater(fit);

  const describe = (finding: Finding, index: number): FindingSensitivity => {
    const { partition, group, figure, own } = finding;
    const { name, groups, reference } = pool.population.partitions[partition];
    const gap =
      own.verdict === 'not-estimable' ? null : { mean: own.mean, lower: own.lower, upper: own.upper };
    const { verdict } = own;
    const ownThreshold =
      pool.score && !pool.recordedDecisions
        ? [{ choice: pool.score.threshold, gap, verdict, flips: false }]
        : [];
    const sizes = results.attributes[partition].groups.map(({ rows }) => rows);
    return {
      attribute: name,
      group: groups[group],
      figure,
      gap,
      verdict,
      thresholds: [...ownThreshold, ...byThreshold[index]].sort((a, b) => a.choice - b.choice),
      references: otherReferences(sizes, [group, reference], rules).map((other) => ({
        choice: groups[other],
        ...restateOwn(finding, other),
      })),
      methods: byMethod[index],
      priorScales: byPriorScale[index],
    };
  };
  const untested = pool.population.partitions.filter(({ proxied }) => proxied).map(({ name }) => name);
  return { ...(untested.length > 0 && { untested }), findings: findings.map(describe) };
}

function isModelled({ figure, own }: Finding): boolean {
  return needsOutcomes(figure) && own.verdict !== 'not-estimable';
}

/** Restates any finding under this fit, against its own reference or another. */
function restater(fit: BinaryFit): (finding: Finding, reference?: number) => Outcome {
  const { pool, analysis } = fit;
  const rates = ratesByPartition(fit);
  const readersOf = (all: typeof rates): ReturnType<(typeof rates)[0]['of']>[][] =>
    all.map((each) => each.tallies.map((_, group) => each.of(group)));
  const readers = readersOf(rates);
  const checkers = once(() => readersOf(ratesByPartition(modelFree(fit))));
  const isJitter = (probability: number): boolean =>
    fit.posterior !== null &&
    Math.abs(probability - analysis.level) <
      MARGIN * Math.sqrt((analysis.level * (1 - analysis.level)) / fit.draws);

  return ({ partition, group, figure, own }, reference = pool.population.partitions[partition].reference) => {
    const gapIn = (from: typeof readers): ReturnType<typeof gapBetween> =>
      gapBetween(from[partition][group](figure), from[partition][reference](figure), analysis);
    const found = gapIn(readers);
    if (!isAvailable(found))
      return { gap: null, verdict: 'not-estimable', flips: own.verdict !== 'not-estimable' };
    const gap = { mean: found.mean, lower: found.lower, upper: found.upper };
    const pair = [group, reference].map((each) => bothSides(rates[partition].tallies[each]));
    const probability = sureness(found, () => gapIn(checkers()), figure, pair);
    const verdict = probability >= analysis.level ? verdictOf(found, analysis.level) : 'inconclusive';
    if (own.verdict === 'not-estimable') return { gap, verdict, flips: true };
    const sameRegion = leadingRegion(own) === leadingRegion(found);
    if (verdict === own.verdict) return { gap, verdict, flips: verdict === 'gap' && !sameRegion };
    return sameRegion && isJitter(probability)
      ? { gap, verdict: own.verdict, flips: false }
      : { gap, verdict, flips: true };
  };
}
