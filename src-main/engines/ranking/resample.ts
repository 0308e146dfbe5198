import { drawGamma, drawIndex } from '../../stats/variates';
import { streamFor } from '../estimators/posterior';
import type { ModelFreeRules } from '../rules';
import {
  countOf,
  emptyOutcomes,
  isKnown,
  type Alike,
  type Outcomes,
  type Part,
  type ScoreTables,
} from './score-tables';

/** Rows of one arm with neighbouring scores, whose labels stand in for its unlabelled rows. */
interface Band {
  parts: Part[];
  unlabelled: number;
  labels: Alike[];
}

/**
 * One group's outcomes from its own labels alone, by the Bayesian bootstrap. The model-free posterior knows only each
 * band's rate, which says nothing of the order inside it, so here each label also lends its score to the rows that it
 * stands for.
 */
export function resampled(tables: ScoreTables, group: number): Outcomes {
  const { fit, levels } = tables;
  const known = tables.labelled(group);
  if (isKnown(tables.parts[group])) return known;
  const outcomes = emptyOutcomes(fit.draws, levels);
  const byOutcome = [outcomes.others, outcomes.events];
  for (let draw = 0; draw < fit.draws; draw++) {
    outcomes.events.set(known.events, draw * levels);
    outcomes.others.set(known.others, draw * levels);
  }

  const random = streamFor(fit.analysis.seed, ...tables.nameOf(group, 'resampled'));
  for (const arm of tables.arms(group)) {
    if (isKnown(arm)) continue;
    const bands = cutArm(
      arm,
      arm.map((part) => tables.labelsOf(part)),
      fit.rules.priors.modelFree,
    );
    const open = arm.map(({ rows, labelled }) => rows - labelled);
    const shaped = bands.map((band) => ({
      ...band,
      ...shapesOf(band.labels, band.unlabelled * tables.worth(band.parts), bands.length),
    }));
    const shares = new Float64Array(2 * arm.length);
    for (let start = 0; start < outcomes.events.length; start += levels) {
      // As in the model-free posterior, each draw imagines one more label, which allows for what none has shown yet.
      const imagined = arm[drawIndex(random, open)];
      for (const { parts, unlabelled, labels, shapes, scales, one } of shaped) {
        if (unlabelled === 0) continue;
        const extra = parts.includes(imagined) ? one.scale * drawGamma(random, one.shape) : 0;
        let total = extra;
        for (let at = 0; at < labels.length; at++)
          total += shares[at] = scales[at] * drawGamma(random, shapes[at]);
        for (let at = 0; at < labels.length; at++)
          byOutcome[labels[at].outcome][start + labels[at].level] += (unlabelled * shares[at]) / total;
        if (extra > 0) byOutcome[random.integer(2)][start + imagined.level] += (unlabelled * extra) / total;
      }
    }
  }
  return outcomes;
}

/** A band ends at the next quantile of the rows at which both it and the rest of the arm have enough labels. */
function cutArm(arm: readonly Part[], labels: readonly Alike[][], rules: ModelFreeRules): Band[] {
  const step = arm.reduce((sum, { rows }) => sum + rows, 0) / rules.bands;
  const isEnough = (some: Alike[]): boolean => Math.round(countOf(some)) >= rules.labelsPerBand;
  const bands: Band[] = [{ parts: [], unlabelled: 0, labels: [] }];
  let [passed, end] = [0, step];
  arm.forEach((part, index) => {
    const isPast = passed + part.rows / 2 > end;
    if (isPast && isEnough(bands[bands.length - 1].labels) && isEnough(labels.slice(index).flat())) {
      bands.push({ parts: [], unlabelled: 0, labels: [] });
      end = step * Math.ceil((passed + part.rows / 2) / step);
    }
    const band = bands[bands.length - 1];
    band.parts.push(part);
    band.unlabelled += part.rows - part.labelled;
    band.labels.push(...labels[index]);
    passed += part.rows;
  });
  return bands;
}

/**
 * The Gamma variates whose shares divide a band's unlabelled rows. Each label's shape is under 1 for two reasons: each
 * band beyond the first costs the arm two labels, and a finite number of rows strays from its own chances.
 */
function shapesOf(
  labels: readonly Alike[],
  unlabelled: number,
  bands: number,
): { shapes: number[]; scales: number[]; one: Record<'shape' | 'scale', number> } {
  const count = countOf(labels);
  if (count === 0) return { shapes: [], scales: [], one: { shape: 1, scale: 1 } };
  const charged = count - (2 * (bands - 1)) / bands;
  const rows = Math.max(1, unlabelled);
  const shape = ((charged / count) * rows) / (rows + charged + 1);
  return {
    shapes: labels.map((alike) => shape * countOf([alike])),
    scales: labels.map(({ weight, squares }) => squares / weight),
    one: { shape, scale: labels.reduce((sum, { weight }) => sum + weight, 0) / count },
  };
}
