import { isAmountsOnly } from '../../../shared/controls';
import type { BinaryMapping } from '../../../shared/settings';
import type { BinaryCases } from '../../engines/cases';
import { applyFollowUp } from '../follow-up/start-dates';
import { readScores } from '../score-column';
import { readBinaryColumn } from './binary-column';
import { readChallenger } from './challenger';
import { readTiers } from './tiers';
import type { Pass, Reading } from './waterfall';

export function readBinaryCases(pass: Pass<BinaryMapping>): Reading<BinaryCases> {
  const { source, mapping, waterfall } = pass;
  applyFollowUp(pass);
  const score = mapping.score && {
    values: readScores(pass, mapping.score),
    scale: mapping.score.scale,
    threshold: mapping.score.threshold,
    reversed: mapping.score.reversed,
  };
  const decisions = mapping.decision && readBinaryColumn(pass, mapping.decision, 'decision');
  if (decisions) waterfall.remove('unusable', 'No decision', (row) => decisions[row] < 0);
  const [outcome, ...otherOutcomes] = [mapping, ...(mapping.otherOutcomes ?? [])].map((each) =>
    each.outcome ? readBinaryColumn(pass, each.outcome, 'outcome') : new Int16Array(source.rows).fill(-1),
  );

  const byScore = (row: number): boolean =>
    score !== null && score.values[row] >= score.threshold !== score.reversed;
  const predicted = new Uint8Array(source.rows);
  for (let row = 0; row < predicted.length; row++) {
    if (waterfall.analysed[row]) predicted[row] = decisions ? decisions[row] : Number(byScore(row));
    else outcome[row] = -1;
  }
  const challenger = readChallenger(pass, predicted);
  const unfavourable = mapping.favourable === 'positive' ? 'negative' : 'positive';
  const unobservable = { all: null, favourable: unfavourable, unfavourable: mapping.favourable } as const;
  const tiers = readTiers(pass, score?.values);
  return {
    cases: {
      kind: 'binary',
      score: score && { ...score, ...(tiers && { tiers: { cuts: tiers.cuts, names: tiers.names } }) },
      ...challenger?.cases,
      predicted,
      recordedDecisions: decisions !== null,
      favourable: mapping.favourable,
      unobservable: unobservable[mapping.observable],
      outcome,
      otherOutcomes,
    },
    counts: {
      classes: [],
      binary: isAmountsOnly(mapping)
        ? null
        : {
            predictedPositive: waterfall.count((row) => predicted[row] === 1),
            onThreshold: score ? waterfall.count((row) => score.values[row] === score.threshold) : 0,
            ...challenger?.counts,
            suppliedPositive: waterfall.count((row) => outcome[row] === 1),
            ...(otherOutcomes.length > 0 && {
              otherOutcomes: otherOutcomes.map((own) => ({
                supplied: waterfall.count((row) => own[row] >= 0),
                suppliedPositive: waterfall.count((row) => own[row] === 1),
              })),
            }),
            overridden:
              score && decisions ? waterfall.count((row) => byScore(row) !== (predicted[row] === 1)) : null,
            ...(tiers && { tiers: tiers.rows }),
          },
    },
  };
}
