import type { Results } from '../../../shared/results';
import type { Alternative, FindingSensitivity, Sensitivity } from '../../../shared/sensitivity';
import type { Progress } from '../cases';
import { needsOutcomes } from './fractions';
import type { FairnessInput } from './input';
import { evidenceFrom, gatherEvidence, type Evidence } from './results/evidence';
import { alternativeTo, findingsOf, ownChoice, type Finding } from './sensitivity/alternative';
import {
  otherMethods,
  otherPriorScales,
  otherReferences,
  otherThresholds,
  type Variant,
} from './sensitivity/variants';
import { bothSides, tallyPool } from './tallies';

/** Every primary finding under the thresholds, references, estimators and prior scales that were not chosen. */
export function analyseSensitivity(
  input: FairnessInput,
  results: Results,
  onProgress?: Progress,
): Sensitivity {
  const { pool, labels, plan } = input;
  const findings = findingsOf(results);
  const { rows, labelled } = bothSides(tallyPool(pool, labels));
  const usesOutcomes = findings.some(
    ({ figure, own }) => needsOutcomes(figure) && own.verdict !== 'not-estimable',
  );
  const thresholds = otherThresholds(input);
  const methods = usesOutcomes ? otherMethods(input) : [];
  const priorScales = usesOutcomes && labelled < rows ? otherPriorScales(input) : [];

  const fits = 1 + thresholds.length + methods.length + priorScales.length;
  let done = 0;
  const fit = (variant: FairnessInput): Evidence => {
    const evidence =
      findings.length > 0 && plan.primaryFigures.some(needsOutcomes)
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
      const evidence = extrapolates ? evidenceFrom(variant, 'quick', null) : fit(variant);
      findings.forEach((finding, index) => {
        if (applies(finding)) alternatives[index].push({ choice, ...alternativeTo(finding, evidence) });
      });
    }
    return alternatives;
  };
  const isModelled = ({ figure, own }: Finding): boolean =>
    needsOutcomes(figure) && own.verdict !== 'not-estimable';

  const base = fit(input);
  const references = findings.map((finding) => {
    const { groups } = pool.population.partitions[finding.partition];
    return otherReferences(base, finding).map((reference) => ({
      choice: groups[reference],
      ...alternativeTo(finding, base, reference),
    }));
  });
  const byThreshold = tryAll(thresholds, () => true);
  const byMethod = tryAll(methods, isModelled);
  const byPriorScale = tryAll(priorScales, isModelled);
  onProgress?.(1);

  const describe = (finding: Finding, index: number): FindingSensitivity => {
    const { name, groups } = pool.population.partitions[finding.partition];
    const { gap, verdict, flips } = ownChoice(finding);
    const own =
      pool.score && !pool.recordedDecisions ? [{ choice: pool.score.threshold, gap, verdict, flips }] : [];
    return {
      attribute: name,
      group: groups[finding.group],
      figure: finding.figure,
      gap,
      verdict,
      thresholds: [...own, ...byThreshold[index]].sort((a, b) => a.choice - b.choice),
      references: references[index],
      methods: byMethod[index],
      priorScales: byPriorScale[index],
    };
  };
  return { findings: findings.map(describe) };
}
