import { fractionOf, rateOf, type Figure } from '../../shared/figures';
import type { BinaryCases } from '../../src-main/engines/cases';
import { logistic } from '../../src-main/stats/elementary';
import type { Random } from '../../src-main/stats/random';
import { binaryCases } from './binary-cases';

/** A synthetic group whose scores have normal log odds x, and whose true log odds are `curve(x)`. */
interface Group {
  centre: number;
  curve: (x: number) => number;
}

const SPREAD = 1.4;

/**
 * The reference and one other group. The reference's calibration curve is a wave, which no beta curve can follow. As
 * `difference` grows from 0 to 1, the other's rises, flattens and gains a wave of its own.
 */
function groupsOf(difference: number): [Group, Group] {
  const wave = (x: number): number => x + 0.5 * Math.sin(2 * x);
  return [
    { centre: -0.5, curve: wave },
    { centre: 0, curve: (x) => wave(x) + difference * (0.8 - 0.5 * x - 0.5 * Math.sin(3 * x)) },
  ];
}

/** Fully labelled, with three rows in ten outside the reference. */
export function miscalibratedCases(difference: number, rows: number, random: Random): BinaryCases {
  const groups = groupsOf(difference);
  const members = Array.from({ length: rows }, (_, row) => Number(row % 10 < 3));
  const logOdds = members.map((group) => groups[group].centre + SPREAD * random.normal());
  return binaryCases({
    scores: logOdds.map(logistic),
    outcomes: logOdds.map((x, row) => Number(random.uniform() < logistic(groups[members[row]].curve(x)))),
    attributes: [{ name: 'group', values: members.map((group) => 'AB'[group]), reference: 'A' }],
  });
}

/** By the midpoint rule, with the threshold on an edge. */
function figureOf({ centre, curve }: Group, figure: Figure): number {
  const table = { tp: 0, fp: 0, tn: 0, fn: 0 };
  for (let x = -9.995; x < 10; x += 0.01) {
    const mass = Math.exp(-(((x - centre) / SPREAD) ** 2) / 2);
    table[x > 0 ? 'tp' : 'fn'] += mass * logistic(curve(x));
    table[x > 0 ? 'fp' : 'tn'] += mass * logistic(-curve(x));
  }
  return rateOf(table, fractionOf(figure, 'negative'));
}

export function processGap(difference: number, figure: Figure): number {
  const [reference, other] = groupsOf(difference);
  return figureOf(other, figure) - figureOf(reference, figure);
}

/** The part of the accuracy gap that the groups' scores do not show. */
export function hiddenGap(difference: number): number {
  return processGap(difference, 'accuracy') - processGap(0, 'accuracy');
}
