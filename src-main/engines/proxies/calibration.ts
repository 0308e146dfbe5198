import { addSquare, CrossProducts, dot } from '../../stats/cross-products';
import { exp, log, square } from '../../stats/elementary';
import type { BinaryCases } from '../cases';
import type { GroupColumn } from '../population';
import { worthOf } from '../weights';

// From the rows whose group is known, a multinomial logistic model learns the chance of each group given the proxy and
// the decision. It has a level for each group under each decision, so its totals match the known ones there. That keeps
// the completed totals consistent under random sampling even where the model is wrong, and the proxy only adds precision.

/** Arrays by side hold a group's unfavourable side at 2g, and its favourable side at 2g + 1. */
export interface Calibration {
  /** By side: the known mass, and that expected among the other rows. */
  mass: number[];
  /** Of those, by rows. */
  covariance: number[];
  /** By group: the people known to be in it. */
  known: number[];
  /** The known rows differ from the rest, in proxy or decision, beyond chance. */
  uneven: boolean;
}

/** A proxy's zero is not taken at its word. */
const LEAST_CHANCE = 0.001;

/** Standard deviations about the proxy's own log odds. */
const PRIOR = { level: 2.5, groupSlope: 0.5, slope: 1, slopeByDecision: 0.5, bend: 1.5 };
const TERMS = 5;

const MOST_STEPS = 100;
const CONVERGED = 1e-9;

/** In standard errors. With six groups, a true random sample is flagged about once in 300. */
const UNEVEN = 3.5;

class GroupModel {
  readonly size: number;
  readonly precisions: Float64Array;
  readonly coefficients: Float64Array;
  /** For the latest row: each group's chance, and the features' mean under those chances. */
  readonly chances: Float64Array;
  readonly centre: Float64Array;
  /** For the latest row, `TERMS` to a group: which coefficients it has, and their features. */
  private readonly slots: Int32Array;
  private readonly features: Float64Array;

  constructor(readonly groups: number) {
    const { level, groupSlope, slope, slopeByDecision, bend } = PRIOR;
    const each = (sd: number): number[] => new Array<number>(groups).fill(sd);
    const sds = [...each(level), ...each(level), ...each(groupSlope), slope, slopeByDecision, bend];
    this.size = sds.length;
    this.precisions = Float64Array.from(sds, (sd) => 1 / square(sd));
    [this.coefficients, this.centre] = [new Float64Array(this.size), new Float64Array(this.size)];
    this.chances = new Float64Array(groups);
    [this.slots, this.features] = [new Int32Array(groups * TERMS), new Float64Array(groups * TERMS)];
  }

  moveTo(stated: Float32Array, start: number, side: number): void {
    const { groups, slots, features, chances, coefficients } = this;
    let [highest, total] = [-Infinity, 0];
    for (let group = 0; group < groups; group++) {
      const chance = Math.max(LEAST_CHANCE, stated[start + group]);
      // Centred on an even chance, so that a slope does not move the level.
      const logChance = log(chance * groups);
      const at = group * TERMS;
      [slots[at], features[at]] = [2 * group + side, 1];
      [slots[at + 1], features[at + 1]] = [2 * groups + group, logChance];
      [slots[at + 2], features[at + 2]] = [3 * groups, logChance];
      [slots[at + 3], features[at + 3]] = [3 * groups + 1, (side - 0.5) * logChance];
      [slots[at + 4], features[at + 4]] = [3 * groups + 2, chance];
      chances[group] = logChance;
      for (let term = at; term < at + TERMS; term++)
        chances[group] += coefficients[slots[term]] * features[term];
      highest = Math.max(highest, chances[group]);
    }
    for (let group = 0; group < groups; group++) total += chances[group] = exp(chances[group] - highest);
    this.centre.fill(0);
    for (let group = 0; group < groups; group++)
      this.addFeatures(this.centre, group, (chances[group] /= total));
  }

  /** Adds the gradient of the logarithm of a group's chance, times a factor. */
  addScore(sum: Float64Array, group: number, factor: number): void {
    this.addFeatures(sum, group, factor);
    for (let at = 0; at < this.size; at++) sum[at] -= factor * this.centre[at];
  }

  addInformation(sum: Float64Array, factor: number): void {
    const { slots, features, size } = this;
    for (let group = 0; group < this.groups; group++)
      for (let i = group * TERMS; i < (group + 1) * TERMS; i++)
        for (let j = group * TERMS; j < (group + 1) * TERMS; j++)
          sum[slots[i] * size + slots[j]] += factor * this.chances[group] * features[i] * features[j];
    addSquare(sum, this.centre, -factor);
  }

  private addFeatures(sum: Float64Array, group: number, factor: number): void {
    for (let at = group * TERMS; at < (group + 1) * TERMS; at++)
      sum[this.slots[at]] += factor * this.features[at];
  }
}

/** Newton's method, halving any step that loses ground. Returns the curvature at the mode. */
function findMode(
  model: GroupModel,
  forEachKnown: (visit: (group: number, evidence: number) => void) => void,
): CrossProducts {
  const { size, coefficients, precisions } = model;
  let [best, step]: [number, Float64Array] = [-Infinity, new Float64Array(size)];
  for (let steps = 0; ; steps++) {
    const gradient = coefficients.map((value, at) => -value * precisions[at]);
    const information = new Float64Array(size * size);
    precisions.forEach((precision, at) => (information[at * (size + 1)] = precision));
    let height = dot(gradient, coefficients) / 2;
    forEachKnown((group, evidence) => {
      height += evidence * log(model.chances[group]);
      model.addScore(gradient, group, evidence);
      model.addInformation(information, evidence);
    });
    const curvature = new CrossProducts(information, size);
    const next = curvature.solve(gradient);
    if (steps === MOST_STEPS || dot(next, gradient) < CONVERGED * (1 - height)) return curvature;
    const isGain = height > best;
    [best, step] = isGain ? [height, next] : [best, step.map((length) => length / 2)];
    step.forEach((length, at) => (coefficients[at] += isGain ? length : -length));
  }
}

/** Null without a random sample. `names` are the partition's groups, which may be fewer than the attribute's. */
export function calibrate(
  cases: BinaryCases,
  column: GroupColumn,
  names: readonly string[],
): Calibration | null {
  if (!column.proxy?.sample) return null;
  const { profileOfRow, predicted, frequency, weight } = cases;
  const { known, stated } = column.proxy.sample;
  // The last group is Unknown, for the rows that have no probabilities. They are left there.
  const [width, groups] = [column.groups.length, column.groups.length - 1];
  const sideOf = (row: number): number => Number(predicted[row] === Number(cases.favourable === 'positive'));
  const massOf = (row: number): number => (frequency?.[row] ?? 1) * (weight?.[row] ?? 1);
  const hasProxy = (row: number): boolean => stated[row * width + groups] === 0;
  const sum = (rows: readonly number[], term: (row: number) => number): number =>
    rows.reduce((total, row) => total + term(row), 0);

  const sample: number[] = [];
  for (let row = 0; row < known.length; row++)
    if (profileOfRow[row] >= 0 && known[row] >= 0 && hasProxy(row)) sample.push(row);
  const worth = worthOf(
    sum(sample, massOf),
    sum(sample, (row) => massOf(row) * (weight?.[row] ?? 1)),
  );
  const model = new GroupModel(groups);
  const curvature = findMode(model, (visit) => {
    for (const row of sample) {
      model.moveTo(stated, row * width, sideOf(row));
      visit(known[row], massOf(row) * worth);
    }
  });

  const sides = 2 * width;
  const [mass, people, shares] = [new Float64Array(sides), new Float64Array(width), new Float64Array(sides)];
  const slopes = Array.from(mass, () => new Float64Array(model.size));
  const scatter = new Float64Array(sides * sides);
  for (let row = 0; row < known.length; row++) {
    if (profileOfRow[row] < 0) continue;
    const [side, own] = [sideOf(row), massOf(row)];
    if (known[row] >= 0) people[known[row]] += frequency?.[row] ?? 1;
    if (known[row] >= 0 || !hasProxy(row)) {
      mass[2 * (known[row] >= 0 ? known[row] : groups) + side] += own;
      continue;
    }
    model.moveTo(stated, row * width, side);
    const squares = own * (weight?.[row] ?? 1);
    shares.fill(0);
    for (let group = 0; group < groups; group++) {
      const [at, chance] = [2 * group + side, model.chances[group]];
      shares[at] = chance;
      mass[at] += own * chance;
      scatter[at * (sides + 1)] += squares * chance;
      model.addScore(slopes[at], group, own * chance);
    }
    addSquare(scatter, shares, -squares);
  }

  const places = names.map((name) => column.groups.indexOf(name));
  const kept = places.flatMap((group) => [2 * group, 2 * group + 1]);
  const solved = slopes.map((slope) => curvature.solve(slope));
  const traits = [sideOf, ...column.groups.map((_, group) => (row: number) => stated[row * width + group])];
  return {
    mass: kept.map((side) => mass[side]),
    covariance: kept.flatMap((i) => kept.map((j) => dot(slopes[i], solved[j]) + scatter[i * sides + j])),
    known: places.map((group) => people[group]),
    uneven: traits.some((trait) => differs(cases, known, trait)),
  };
}

/** Whether a trait's mean among the known rows is further from that of all rows than a random sample's would be. */
function differs(
  { profileOfRow, frequency }: BinaryCases,
  known: Int16Array,
  trait: (row: number) => number,
): boolean {
  let [people, total, squares, sampled, ofSample] = [0, 0, 0, 0, 0];
  for (let row = 0; row < known.length; row++) {
    if (profileOfRow[row] < 0) continue;
    const [count, value] = [frequency?.[row] ?? 1, trait(row)];
    people += count;
    total += count * value;
    squares += count * value * value;
    if (known[row] < 0) continue;
    sampled += count;
    ofSample += count * value;
  }
  const variance = (squares / people - square(total / people)) * (1 / sampled - 1 / people);
  return variance > 1e-12 && square(ofSample / sampled - total / people) > square(UNEVEN) * variance;
}
