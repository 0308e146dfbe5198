import type { Alternative } from '../../../../shared/sensitivity';
import type { Progress } from '../../../engines/cases';
import { needsOutcomes } from './fractions';
import type { FairnessInput } from './input';
import { evidenceFrom, gatherEvidence, type Evidence } from './results/evidence';
import { findingsOf, ownChoice, restater, type Finding } from './sensitivity/alternative';
import {
  otherMethods,
  otherPriorScales,
  otherReferences,
  otherThresholds,
  type Variant,
} from './sensitivity/variants';
import type { FindingSensitivity, Results, Sensitivity } from '../types';

/** Past this many combinations of groups a fit is slow, so fewer alternatives are tried. */
const MANY_PROFILES = 30;

/** Every primary finding under the thresholds, references, estimators and prior scales that were not chosen. */
export function analyseSensitivity(
  input: FairnessInput,
  results: Results,
  onProgress?: Progress,
): Sensitivity {
  const { pool } = input;
  const findings = findingsOf(results);
  const needsFits = findings.some(isModelled);
  // With every outcome known there is nothing left for an estimator or its prior to fill in.
  const estimatorMatters = needsFits && results.labelled < results.rows;
  const breadth = estimatorMatters && pool.population.profiles > MANY_PROFILES ? 'narrow' : 'wide';
  const thresholds = otherThresholds(input, breadth);
  const methods = estimatorMatters ? otherMethods(input) : [];
  const priorScales = estimatorMatters ? otherPriorScales(input, breadth) : [];

  const fits = 1 + thresholds.length + methods.length + priorScales.length;
  let done = 0;
  const fit = (variant: FairnessInput, withOutcomes: boolean): Evidence => {
    const evidence = withOutcomes
      ? gatherEvidence(variant, 'quick', (share) => onProgress?.((done + share) / fits))
      : evidenceFrom(variant, 'quick', null);
    onProgress?.(++done / fits);
    return evidence;
  };
  /** By finding, then variant. One posterior is held at a time. */
  const tryAll = <Choice>(
    variants: readonly Variant<Choice>[],
    applies: (finding: Finding) => boolean,
  ): Alternative<Choice>[][] => {
    const alternatives = findings.map((): Alternative<Choice>[] => []);
    for (const { choice, input: variant, extrapolates } of variants) {
      const restate = restater(fit(variant, needsFits && !extrapolates));
      findings.forEach((finding, index) => {
        if (applies(finding)) alternatives[index].push({ choice, ...restate(finding) });
      });
    }
    return alternatives;
  };

  const base = fit(input, needsFits);
  const restateBase = restater(base);
  const byThreshold = tryAll(thresholds, () => true);
  const byMethod = tryAll(methods, isModelled);
  const byPriorScale = tryAll(priorScales, isModelled);

  const describe = (finding: Finding, index: number): FindingSensitivity => {
    const { name, groups } = pool.population.partitions[finding.partition];
    const own = ownChoice(finding);
    const ownThreshold =
      pool.score && !pool.recordedDecisions ? [{ choice: pool.score.threshold, ...own }] : [];
    return {
      attribute: name,
      group: groups[finding.group],
      figure: finding.figure,
      gap: own.gap,
      verdict: own.verdict,
      thresholds: [...ownThreshold, ...byThreshold[index]].sort((a, b) => a.choice - b.choice),
      references: otherReferences(base, finding).map((reference) => ({
        choice: groups[reference],
        ...restateBase(finding, reference),
      })),
      methods: byMethod[index],
      priorScales: byPriorScale[index],
    };
  };
  return { findings: findings.map(describe) };
}

function isModelled({ figure, own }: Finding): boolean {
  return needsOutcomes(figure) && own.verdict !== 'not-estimable';
}
