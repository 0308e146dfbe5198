import { normalQuantile } from '../../stats/distributions';
import { exp, log, logistic, logit, square } from '../../stats/elementary';
import { mean } from '../../stats/summaries';
import { streamFor } from '../estimators/posterior';
import { countOf, type Outcomes, type Part, type ScoreTables } from './score-tables';

// `robust` lets a group depart in how many events each arm has, which is all that a rate needs, but gives every group
// the same slope inside an arm. An AUC depends on that slope. So each arm's events are moved among its levels by a tilt,
// learnt from that arm's labels, which leaves their number, and so every confusion table, as it was.

/** An arm's part that has unlabelled rows. */
interface Step {
  part: Part;
  open: number;
  /** The fit's mean chance of the event there. */
  chance: number;
  /** Its mid-rank in the arm, from -1 to 1. */
  rank: number;
  /** Its labels without the event and with it, weighted to add up to the arm's effective number. */
  labels: number[];
}

/** The posterior of a tilt is stood in for by this many of its quantiles. */
const QUANTILES = 100;
const NEWTON_STEPS = 12;
const LEAST_CHANCE = 0.002;

/** The prior standard deviation of the arm's level, which the fit has judged already. It is set free to keep it out of the tilt. */
const LEVEL_SD = 1;

/** One group's outcomes as the audit reports them. */
export function tilted(tables: ScoreTables, group: number): Outcomes {
  const { analysis, posterior, fillsIn } = tables.fit;
  const outcomes = tables.completed(group);
  if (outcomes.draws === 1 || !posterior || fillsIn !== 'outcomes') return outcomes;
  const [correct] = posterior.correct([tables.grouping]);
  const openEvents = ({ predicted, rows, events }: Part, right: number): number =>
    (predicted ? right : rows - right) - events;

  tables.arms(group).forEach((arm, index) => {
    const steps = stepsOf(tables, arm, (part) => openEvents(part, mean(correct[part.index])));
    if (steps.length < 2) return;
    const moves = tiltsOf(steps, tables).map((tilt) => movesOf(steps, tilt));
    const rate =
      steps.reduce((sum, { open, chance }) => sum + open * chance, 0) /
      steps.reduce((sum, { open }) => sum + open, 0);
    const random = streamFor(analysis.seed, ...tables.nameOf(group, 'tilt', String(index)));
    const changes = new Float64Array(steps.length);
    for (let draw = 0; draw < outcomes.draws; draw++) {
      const { shares, most } = moves[random.integer(QUANTILES)];
      let [lost, gained] = [0, 0];
      for (let at = 0; at < steps.length; at++) {
        const events = openEvents(steps[at].part, correct[steps[at].part.index][draw]);
        if (shares[at] < 0) lost -= changes[at] = shares[at] * events;
        else gained += changes[at] = shares[at] * (steps[at].open - events);
      }
      const moved = Math.min(lost * (1 - rate) + gained * rate, lost / most[0], gained / most[1]);
      if (!(moved > 0)) continue;
      for (let at = 0; at < steps.length; at++) {
        const change = (changes[at] * moved) / (shares[at] < 0 ? lost : gained);
        outcomes.events[draw * outcomes.levels + steps[at].part.level] += change;
        outcomes.others[draw * outcomes.levels + steps[at].part.level] -= change;
      }
    }
  });
  return outcomes;
}

function stepsOf(tables: ScoreTables, arm: readonly Part[], eventsIn: (part: Part) => number): Step[] {
  const parts = arm.filter(({ rows, labelled }) => labelled < rows);
  const labels = parts.map((part) => tables.labelsOf(part));
  const weight = labels.flat().reduce((sum, each) => sum + each.weight, 0);
  const scale = weight > 0 ? countOf(labels.flat()) / weight : 0;
  const all = parts.reduce((sum, { rows, labelled }) => sum + rows - labelled, 0);
  let passed = 0;
  return parts.map((part, at) => {
    const open = part.rows - part.labelled;
    return {
      part,
      open,
      chance: Math.min(1 - LEAST_CHANCE, Math.max(LEAST_CHANCE, eventsIn(part) / open)),
      rank: (2 * (passed += open) - open) / all - 1,
      labels: [0, 1].map(
        (outcome) => scale * (labels[at].find((each) => each.outcome === outcome)?.weight ?? 0),
      ),
    };
  });
}

/** Evenly spaced quantiles of the tilt, whose prior is usually slight and now and then large. */
function tiltsOf(steps: readonly Step[], { fit: { rules, analysis } }: ScoreTables): number[] {
  const { spike, slab, slabChance } = rules.priors.tilt;
  const [slight, large] = [spike, slab].map((sd) => laplace(steps, sd * analysis.priorScale));
  const count = Math.round(QUANTILES * logistic(logit(slabChance) + large.evidence - slight.evidence));
  const quantiles = ({ mode, sd }: typeof large, length: number): number[] =>
    Array.from({ length }, (_, at) => mode + sd * normalQuantile((at + 0.5) / length));
  return [...quantiles(slight, QUANTILES - count), ...quantiles(large, count)].sort((a, b) => a - b);
}

/** Laplace's approximation to the posterior of a tilt with a normal prior, and the logarithm of its evidence. */
function laplace(all: readonly Step[], priorSd: number): Record<'mode' | 'sd' | 'evidence', number> {
  const steps = all.filter(({ labels }) => labels[0] + labels[1] > 0);
  const priors = [1 / square(LEVEL_SD), 1 / square(priorSd)];
  let [level, tilt] = [0, 0];
  for (let iteration = 0; ; iteration++) {
    let [byLevel, byTilt, a, b, c] = [-priors[0] * level, -priors[1] * tilt, priors[0], 0, priors[1]];
    let height = (byLevel * level + byTilt * tilt) / 2;
    for (const { chance, rank, labels } of steps) {
      const [logOdds, count] = [logit(chance) + level + tilt * rank, labels[0] + labels[1]];
      const fitted = logistic(logOdds);
      const information = count * fitted * (1 - fitted);
      height += labels[1] * logOdds - count * log(1 + exp(logOdds));
      byLevel += labels[1] - count * fitted;
      byTilt += (labels[1] - count * fitted) * rank;
      a += information;
      b += information * rank;
      c += information * rank * rank;
    }
    const determinant = a * c - b * b;
    if (iteration === NEWTON_STEPS)
      return {
        mode: tilt,
        sd: Math.sqrt(a / determinant),
        evidence: height - log(priorSd) - log(determinant) / 2,
      };
    const step = [(c * byLevel - b * byTilt) / determinant, (a * byTilt - b * byLevel) / determinant];
    // A full step can overshoot where the labels contradict confident scores.
    const damping = Math.max(1, Math.abs(step[0]), Math.abs(step[1]));
    level += step[0] / damping;
    tilt += step[1] / damping;
  }
}

/** By step: the share of its events that a tilt takes away, as a negative number, or of its other rows that it gives one. */
function movesOf(steps: readonly Step[], tilt: number): { shares: number[]; most: number[] } {
  const odds = steps.map(({ chance, rank }) => (chance / (1 - chance)) * exp(tilt * rank));
  // The factor on the odds that keeps the expected events. They are concave in it, so Newton's steps rise to it from 0.
  let factor = 0;
  for (let iteration = 0; iteration < NEWTON_STEPS; iteration++) {
    let [short, slope] = [0, 0];
    for (let at = 0; at < steps.length; at++) {
      const rest = 1 / (1 + factor * odds[at]);
      short += steps[at].open * (steps[at].chance - 1 + rest);
      slope += steps[at].open * odds[at] * rest * rest;
    }
    factor += short / slope;
  }
  const shares = steps.map(({ chance }, at) => {
    const change = 1 - 1 / (1 + factor * odds[at]) - chance;
    return change / (change < 0 ? chance : 1 - chance);
  });
  return { shares, most: [-Math.min(...shares), Math.max(...shares)] };
}
