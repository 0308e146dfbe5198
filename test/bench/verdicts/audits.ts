import { needsOutcomes, type PlannedFigure } from '../../../shared/figures';
import type { Gap, Results } from '../../../shared/results';
import { fitAudit } from '../../../src-main/engines/estimators/estimators';
import { isAvailable } from '../../../src-main/engines/figures/group-rates';
import { gapReader } from '../../../src-main/engines/figures/planned-gaps';
import { guardOf, leadingRegion, supports } from '../../../src-main/engines/findings/guard';
import type { BinaryInput } from '../../../src-main/engines/input';
import { replayedGaps, type TrueGap } from '../../../src-main/engines/replay/true-gaps';
import type { Random } from '../../../src-main/stats/random';
import { regionsOf } from '../../../src-main/stats/summaries';
import { queueLabels } from '../../support/coverage-trials';
import { analyseFairness } from '../../support/fairness-inputs';

const FIRST_LOOK = 20;

export interface Study {
  /** Fully labelled. */
  whole: BinaryInput;
  /** Each look has this many times the labels of the last. */
  growth: number;
  /** The auditor stops here if the app has not said so. */
  most: number;
  /** The gap in the process, where the scope is not the file. */
  truth?: number;
}

export interface Audit {
  /** Whether any planned verdict was firm and wrong: when the auditor stopped, and at any look. */
  wrongAtStop: boolean;
  wrongEver: boolean;
  /** The same for a wrong `within`, firm or not, and also on the plan's budget. */
  withinAtStop: boolean;
  withinAtBudget: boolean;
  withinEver: boolean;
  /** For each planned gap, the labels at its first verdict that was firm and right; Infinity if there was none. */
  labels: number[];
}

/** The looks start at a random point, so that their spacing does not round the medians. One is on the plan's budget. */
function looksOf({ whole, growth, most }: Study, random: Random): number[] {
  const looks = new Set([Math.min(most, whole.plan.labelBudget), most]);
  for (let count = FIRST_LOOK * growth ** random.uniform(); count < most; count *= growth)
    looks.add(Math.round(count));
  return [...looks].sort((a, b) => a - b);
}

function plannedGaps({ whole, truth }: Study): TrueGap<PlannedFigure>[] {
  const gaps = replayedGaps(whole, whole.plan.primaryFigures.filter(needsOutcomes));
  return gaps.map((gap) => ({ ...gap, truth: truth ?? gap.truth }));
}

function gapIn({ attributes }: Results, { partition, group, figure }: TrueGap<PlannedFigure>): Gap {
  return attributes[partition].groups[group].gaps[figure];
}

/** Labels as the queue asks and reads the results at each look, until the app says that no planned verdict is open. */
export function followQueue(study: Study, random: Random): Audit {
  const { whole, most } = study;
  const gaps = plannedGaps(study);
  const queue = queueLabels(whole, most, random);
  const audit = {
    wrongAtStop: false,
    wrongEver: false,
    withinAtStop: false,
    withinAtBudget: false,
    withinEver: false,
  };
  const labels = gaps.map(() => Infinity);
  for (const count of looksOf(study, random)) {
    const results = analyseFairness({ ...whole, labels: queue.slice(0, count) }, 'quick');
    audit.wrongAtStop = audit.withinAtStop = false;
    gaps.forEach((planned, index) => {
      const gap = gapIn(results, planned);
      if (gap.verdict !== 'gap' && gap.verdict !== 'within') return;
      const isRight = regionsOf([planned.truth], whole.analysis.tolerance)[leadingRegion(gap)] === 1;
      if (isRight && gap.firm) labels[index] = Math.min(labels[index], count);
      audit.wrongAtStop ||= !isRight && gap.firm;
      audit.withinAtStop ||= !isRight && gap.verdict === 'within';
    });
    audit.wrongEver ||= audit.wrongAtStop;
    audit.withinEver ||= audit.withinAtStop;
    if (count === whole.plan.labelBudget) audit.withinAtBudget = audit.withinAtStop;
    if (results.openVerdicts === 0) break;
  }
  return { ...audit, labels };
}

/** For each planned gap, the random labels at which plain counting first clears the same bar with the right verdict. */
export function countRandomLabels(study: Study, random: Random): number[] {
  const { whole, most } = study;
  const analysis = { ...whole.analysis, method: 'counts' as const };
  const gaps = plannedGaps(study);
  const sample = queueLabels(whole, most, random, 'random');
  const labels = gaps.map(() => Infinity);
  for (const count of looksOf(study, random)) {
    const fit = fitAudit({ ...whole, analysis, labels: sample.slice(0, count) }, 'quick');
    const [gapOf, guard] = [gapReader(fit), guardOf(fit, [])];
    gaps.forEach(({ partition, group, figure, truth }, index) => {
      if (labels[index] < count) return;
      const gap = gapOf({ partition, group, figure });
      if (
        isAvailable(gap) &&
        supports(gap, regionsOf([truth], analysis.tolerance), guard, analysis.tolerance)
      )
        labels[index] = count;
    });
  }
  return labels;
}
