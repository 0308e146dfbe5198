import type { Proxy, SettingsInput } from '../../shared/settings';
import { Random } from '../../src-main/stats/random';
import { drawIndex } from '../../src-main/stats/variates';
import type { Row } from './audit-rows';
import { readSharedCsv } from './shared-data';

export const RACES = ['White', 'Black', 'Hispanic', 'Other'];
const columnOf = (race: string): string => `pr_${race.toLowerCase()}`;

export function compasRows(): Row[] {
  return readSharedCsv('data/fairness/compas-proxied.csv').map((row) => ({
    ...row,
    denied: Number(Number(row.decile) >= 5),
  }));
}

export interface Flaws {
  /** How far the proxy's evidence sets a group apart, in standard deviations. */
  signal: number;
  /** 1 is a calibrated proxy; more is an overconfident one. */
  confidence?: number;
  /** The log odds of denial that follow the proxy itself, as in redlining, whatever the person's group. */
  redlining?: number;
}

/** Synthetic applicants. "Black" ones are denied with log odds higher by 1. */
export function syntheticRows(
  count: number,
  seed: number,
  { signal, confidence = 1, redlining = 0 }: Flaws,
): Row[] {
  const random = new Random(seed);
  const shares = [0.55, 0.25, 0.15, 0.05];
  return Array.from({ length: count }, () => {
    const race = drawIndex(random, shares);
    const odds = shares.map(
      (share, each) =>
        (share * Math.exp(signal * (random.normal() + signal * Number(each === race)))) ** confidence,
    );
    const chances = odds.map((each) => each / odds.reduce((sum, other) => sum + other));
    const logOdds = -1.2 + Number(race === 1) + redlining * (chances[1] - 0.25);
    return {
      true_race: RACES[race],
      ...Object.fromEntries(RACES.map((name, each) => [columnOf(name), chances[each].toFixed(4)])),
      sex: random.uniform() < 0.5 ? 'F' : 'M',
      denied: Number(random.uniform() < 1 / (1 + Math.exp(-logOdds))),
    };
  });
}

/** The column `race` gives the true group of this many rows, drawn at random. */
export function withKnown(rows: readonly Row[], count: number, seed: number): Row[] {
  const random = new Random(seed);
  const known = new Set<number>();
  while (known.size < count) known.add(random.integer(rows.length));
  return rows.map((row, place) => ({ ...row, race: known.has(place) ? row.true_race : '' }));
}

export function proxiedSettings(known: Proxy['known'], mapping: object = {}): SettingsInput {
  const columns = RACES.map((group) => ({ group, column: columnOf(group) }));
  return {
    mapping: { kind: 'binary', decision: { column: 'denied' }, favourable: 'negative', ...mapping },
    attributes: [{ name: 'race', column: 'race', reference: 'White', proxy: { columns, known } }],
  };
}

/** In the favourable rate, against "White". */
export function trueGap(rows: readonly Row[], race: string): number {
  const [own, reference] = [race, 'White'].map((name) => {
    const members = rows.filter((row) => row.true_race === name);
    return members.filter((row) => row.denied === 0).length / members.length;
  });
  return own - reference;
}
