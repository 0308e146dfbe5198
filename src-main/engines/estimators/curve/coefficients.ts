import { exp } from '../../../stats/elementary';
import type { Deviation } from './layout';
import type { CurveLikelihood } from './likelihood';
import { TERM_SLOTS, type CurveModel } from './model';

/** More than there can be nodes. */
const NODES = 1 << 26;

/**
 * Each labelled profile's coefficients, as the shared ones plus the effects of its groups. Profiles share most of their
 * groups, so the splits are summed in pairs, and those sums in pairs: the work grows with the profiles, and not with
 * profiles times attributes. A node holds `TERM_SLOTS` sums, and the last nodes are the profiles themselves.
 */
export class Coefficients {
  /** Pairs: a node's slot, and a value that is added into it, with a loading for each pair. */
  private readonly entries: Int32Array;
  private readonly loadings: Float64Array;
  /** For each node after the `leaves`, the first slots of the two whose sum it is. */
  private readonly halves: Int32Array;
  private readonly leaves: number;
  private readonly hasCommonTerm: boolean;
  private readonly expSlots: Int32Array;
  private readonly sums: Float64Array;
  private readonly slopes: Float64Array;
  private readonly ofProfiles: Record<'sums' | 'slopes', Float64Array>;

  constructor(
    { terms, effects }: CurveModel,
    private readonly likelihood: CurveLikelihood,
    deviations: readonly Deviation[],
    firstDeviation: number,
  ) {
    const { profiles } = likelihood;
    // Node 0 holds the shared coefficients, and node 1 stays empty.
    let nodes = 2;
    const leavesOf = new Map<readonly number[], Map<number, number>>();
    this.hasCommonTerm = terms.length > TERM_SLOTS;
    const entries = terms.slice(0, TERM_SLOTS).map((_, term) => ({ slot: term, value: term, loading: 1 }));
    deviations.forEach(({ effect, group }, index) => {
      const { groupOfProfile, loadings } = effects[effect];
      const leaves = leavesOf.get(groupOfProfile) ?? new Map<number, number>();
      const node = leaves.get(group) ?? nodes++;
      leavesOf.set(groupOfProfile, leaves.set(group, node));
      loadings.forEach((loading, term) => {
        if (loading !== 0)
          entries.push({ slot: node * TERM_SLOTS + term, value: firstDeviation + index, loading });
      });
    });
    this.entries = Int32Array.from(entries.flatMap(({ slot, value }) => [slot, value]));
    this.loadings = Float64Array.from(entries, ({ loading }) => loading);
    this.leaves = nodes;

    const halves: number[] = [];
    const join = (one: number, other: number): number => {
      halves.push(one * TERM_SLOTS, other * TERM_SLOTS);
      return nodes++;
    };
    const splits = [...leavesOf].map(([groups, leaves]) =>
      profiles.map((profile) => leaves.get(groups[profile]) ?? 1),
    );
    splits.unshift(profiles.map(() => 0));
    while (splits.length > 2) {
      const [ones, others] = splits.splice(0, 2);
      const joined = new Map<number, number>();
      splits.push(
        ones.map((one, unit) => {
          const key = one * NODES + others[unit];
          const node = joined.get(key) ?? join(one, others[unit]);
          joined.set(key, node);
          return node;
        }),
      );
    }
    const first = nodes * TERM_SLOTS;
    profiles.forEach((_, unit) => join(splits[0][unit], splits.at(1)?.[unit] ?? 1));
    this.halves = Int32Array.from(halves);
    this.sums = new Float64Array(nodes * TERM_SLOTS);
    this.slopes = new Float64Array(nodes * TERM_SLOTS);
    this.ofProfiles = { sums: this.sums.subarray(first), slopes: this.slopes.subarray(first) };
    this.expSlots = Int32Array.from(this.sums.keys()).filter(
      (slot) => slot >= first && terms.at(slot % TERM_SLOTS)?.link === 'exp',
    );
  }

  /** At `values`. Leaves its derivative by each of them in `pull`. */
  logLikelihood(values: Float64Array, pull: Float64Array): number {
    const { entries, loadings, halves, expSlots, sums, slopes, ofProfiles } = this;
    const joins = this.leaves * TERM_SLOTS;
    sums.fill(0, 0, joins);
    slopes.fill(0, 0, slopes.length - ofProfiles.slopes.length);
    pull.fill(0);
    for (let at = 0; at < entries.length; at += 2)
      sums[entries[at]] += loadings[at >> 1] * values[entries[at + 1]];
    for (let at = 0, slot = joins; at < halves.length; at += 2, slot += TERM_SLOTS) {
      const one = halves[at];
      const other = halves[at + 1];
      sums[slot] = sums[one] + sums[other];
      sums[slot + 1] = sums[one + 1] + sums[other + 1];
      sums[slot + 2] = sums[one + 2] + sums[other + 2];
      sums[slot + 3] = sums[one + 3] + sums[other + 3];
    }
    for (let at = 0; at < expSlots.length; at++) sums[expSlots[at]] = exp(sums[expSlots[at]]);
    const common = this.hasCommonTerm ? values[TERM_SLOTS] : 0;
    const logLikelihood = this.likelihood.evaluate(ofProfiles.sums, ofProfiles.slopes, common);
    if (this.hasCommonTerm) pull[TERM_SLOTS] = this.likelihood.commonSlope;
    for (let at = 0; at < expSlots.length; at++) slopes[expSlots[at]] *= sums[expSlots[at]];
    for (let at = halves.length - 1; at >= 0; at--) {
      const half = halves[at];
      const slot = joins + (at >> 1) * TERM_SLOTS;
      slopes[half] += slopes[slot];
      slopes[half + 1] += slopes[slot + 1];
      slopes[half + 2] += slopes[slot + 2];
      slopes[half + 3] += slopes[slot + 3];
    }
    for (let at = 0; at < entries.length; at += 2)
      pull[entries[at + 1]] += loadings[at >> 1] * slopes[entries[at]];
    return logLikelihood;
  }
}
