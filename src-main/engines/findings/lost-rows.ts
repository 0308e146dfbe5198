import type { Warning } from '../../../shared/estimates';
import type { WaterfallStep } from '../../../shared/population';
import { warn } from '../../../shared/presentation/warnings';
import type { AttributeResult } from '../../../shared/results';
import { UNKNOWN_GROUP } from '../../../shared/settings';
import { sumOver } from '../../stats/sums';
import type { BinaryFit } from '../figures/group-rates';

// Rows that never reach the analysis can take a disparity with them, and nothing in those that remain would show it.

/** A disparity could hide among more people than this share of a group, if they were not compared. */
export const MOST_LEFT_OUT = 0.1;
/** Standard errors by which two groups' losses must differ, so that chance in a small group raises no doubt. */
const BEYOND_CHANCE = 3;

type Cause = 'unusable' | 'excluded';
/** The rows that one cause took from a group, of those that it could have taken. */
type Loss = Record<'lost' | 'of', number>;

interface Doubt {
  attribute: string;
  group: string;
  reference: string;
  own: Loss;
  theirs: Loss;
}

function shareOf({ lost, of }: Loss): number {
  return of > 0 ? lost / of : 0;
}

function excessOf({ own, theirs }: Doubt): number {
  return Math.abs(shareOf(own) - shareOf(theirs));
}

function isUneven(doubt: Doubt, allowed: number): boolean {
  const { own, theirs } = doubt;
  const pooled = (own.lost + theirs.lost) / (own.of + theirs.of);
  const error = Math.sqrt(pooled * (1 - pooled) * (1 / own.of + 1 / theirs.of));
  return excessOf(doubt) > Math.max(allowed, BEYOND_CHANCE * error);
}

function lossesOf(waterfall: readonly WaterfallStep[], attribute: string, cause: Cause): Map<string, Loss> {
  const stepsOf = (kind: WaterfallStep['kind']): WaterfallStep['byGroup'] =>
    waterfall
      .filter((step) => step.kind === kind)
      .flatMap(({ byGroup }) => byGroup.filter((each) => each.attribute === attribute));
  const [taken, [kept]] = [stepsOf(cause), stepsOf('analysed')];
  return new Map(
    kept.groups.map(({ name, rows }, place) => {
      const lost = sumOver(taken, ({ groups }) => groups[place].rows);
      return [name, { lost, of: lost + rows }];
    }),
  );
}

/** The most uneven first. An exclusion is the auditor's own choice of population, so it must differ by more. */
function doubtsOf({ pool, waterfall, analysis }: BinaryFit, cause: Cause): Doubt[] {
  if (!waterfall) return [];
  const isDoubtful = (doubt: Doubt): boolean =>
    cause === 'excluded'
      ? isUneven(doubt, MOST_LEFT_OUT)
      : isUneven(doubt, analysis.tolerance) ||
        Math.max(shareOf(doubt.own), shareOf(doubt.theirs)) > MOST_LEFT_OUT;
  return pool.population.partitions
    .filter(({ parts }) => parts.length === 1)
    .flatMap((partition) => {
      const [attribute, reference] = [partition.name, partition.groups[partition.reference]];
      const losses = lossesOf(waterfall, attribute, cause);
      const theirs = losses.get(reference);
      // A malformed row has no group, and so counts as Unknown.
      return [...losses].flatMap(([group, own]) =>
        theirs && own.of > 0 && ![reference, UNKNOWN_GROUP].includes(group)
          ? { attribute, group, reference, own, theirs }
          : [],
      );
    })
    .filter(isDoubtful)
    .sort((a, b) => b.own.of * excessOf(b) - a.own.of * excessOf(a));
}

export function lostRowWarnings(fit: BinaryFit): Warning[] {
  return (['unusable', 'excluded'] as const).flatMap((cause) => {
    const doubts = doubtsOf(fit, cause);
    if (doubts.length === 0) return [];
    const [{ reference, own, theirs }] = doubts;
    const groups = doubts.map(({ attribute, group }) => ({ attribute, group }));
    return warn('lostRows', {
      cause,
      groups,
      reference,
      share: shareOf(own),
      referenceShare: shareOf(theirs),
    });
  });
}

/** Of whatever kind and at whatever depth, so that a new figure cannot escape. */
function withoutFirmWithin<Value>(value: Value): Value {
  if (typeof value !== 'object' || value === null) return value;
  if (Array.isArray(value)) return value.map(withoutFirmWithin) as Value;
  if ('verdict' in value && value.verdict === 'within' && 'firm' in value) return { ...value, firm: false };
  return Object.fromEntries(
    Object.entries(value).map(([key, part]) => [key, withoutFirmWithin(part)]),
  ) as Value;
}

/** No `within` is firm for a group with too many unusable rows, or for an intersection that is part of it. */
export function withLostRows(fit: BinaryFit, attributes: AttributeResult[]): AttributeResult[] {
  const doubts = doubtsOf(fit, 'unusable');
  if (doubts.length === 0) return attributes;
  const { partitions } = fit.pool.population;
  return attributes.map((attribute, index) => {
    const { groupOfProfile, reference } = partitions[index];
    const doubted = new Set(
      partitions
        .filter(({ name }) => attribute.parts.includes(name))
        .flatMap((part) => {
          const named = doubts.filter((doubt) => doubt.attribute === part.name).map(({ group }) => group);
          return groupOfProfile.filter((_, profile) =>
            named.includes(part.groups[part.groupOfProfile[profile]]),
          );
        }),
    );
    const groups = attribute.groups.map((result, group) =>
      doubted.has(group) || doubted.has(reference) ? withoutFirmWithin(result) : result,
    );
    return { ...attribute, groups };
  });
}
