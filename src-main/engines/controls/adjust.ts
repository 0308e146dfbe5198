import { dot, type CrossProducts } from '../../stats/cross-products';
import { log, square } from '../../stats/elementary';
import { leastVariance, type Normal } from '../../stats/stratified';
import type { Control, Measure, Members } from './columns';
import { Design, type Term } from './design';
import { shiftOf, tallyMoments } from './moments';
import { partsByLevel } from './parts';
import { groupMeans, predict } from './predictions';
import { regress, type Regression } from './regression';
import { GIVES_AWAY, type Compared, type FitNotes } from './summary';

/** Each coefficient needs this many people, or for a decision this many with the rarer one. */
const PEOPLE_PER_COEFFICIENT = 5;
/** Of the amounts' own size: an exact fit leaves rounding errors, which are no gap. */
const ROUNDING = 1e-9;

/** By group: the share of the variance in belonging to it that these controls account for, from its variance inflation. */
function overlapOf(
  design: Design,
  products: CrossProducts,
  terms: readonly Term[],
): (group: number) => number {
  const groups = [...design.columnOfGroup].filter((column) => column >= 0);
  const [bare, full] = [[], terms].map((held) => {
    const columns = [0, ...held.flatMap((term) => term.columns).sort((a, b) => a - b), ...groups];
    const part = products.among(columns);
    return (group: number): number => part.inverseAt(columns.indexOf(design.columnOfGroup[group]));
  });
  return (group) => (full(group) > 0 ? 1 - bare(group) / full(group) : 1);
}

function notesOf(design: Design, { products, separating }: Regression, favourable: number | null): FitNotes {
  const { terms, people, size } = design;
  const owners = (columns: readonly number[]): string[] =>
    terms
      .filter((term) => term.columns.some((column) => columns.includes(column)))
      .map(({ column }) => column);
  const informative = favourable === null ? people : Math.min(favourable, people - favourable);
  return {
    collinear: terms.flatMap(({ column: control, columns }) => {
      const dropped = columns.filter((column) => products.dropped.includes(column));
      if (dropped.length === 0 && columns.length > 0) return [];
      const others = owners(dropped.flatMap((column) => products.spanOf(column)));
      return { control, with: others.filter((other) => other !== control) };
    }),
    separating: owners(separating),
    crowded: informative < PEOPLE_PER_COEFFICIENT * (size - products.dropped.length),
  };
}

/** One fit over all groups. With no controls it gives the raw gaps, and `means` are then the groups' own. */
export function adjust(
  members: Members,
  measure: Measure,
  controls: readonly Control[],
): { groups: Compared[]; means: (number | null)[]; notes?: FitNotes } {
  const design = new Design(members, measure, controls);
  const tally = tallyMoments(members, measure, 2, design.complete);
  const [reference, isRate] = [tally(1, members.reference), measure.kind === 'rate'];
  const favourable = isRate ? dot(design.values, design.frequencies) : null;
  const fit = regress(design);
  const fitted = fit && {
    ...fit,
    means: groupMeans(design, fit.products)((column) => fit.sums[column]),
    notes: notesOf(design, fit, favourable),
    predictions: predict(design, fit),
    // A proxied group's `within` is never firm, and its residuals would blur any gap.
    parts: controls.length > 0 && !members.chances ? partsByLevel(design, fit) : [],
    overlap: overlapOf(design, fit.products, design.terms),
    aliased: fit.products.dropped.flatMap((column) => [column, ...fit.products.spanOf(column)]),
  };

  const compare = (column: number, group: number): Compared => {
    const own = tally(1, group);
    const lacking = { lacking: tally(0, group).people, referenceLacking: tally(0, members.reference).people };
    const basis = {
      compared: own.people,
      ...lacking,
      referenceComplete: reference.people,
      unmatched: 0,
      rawGap: null,
      explained: [],
      gap: null,
      evidence: 0,
    };
    if (column < 0) return basis;
    if (Math.min(own.effective, reference.effective) <= 1)
      return {
        ...basis,
        reason: 'The group or the reference has fewer than two people with all that this comparison needs.',
      };
    if (favourable === 0 || favourable === design.people)
      return { ...basis, reason: 'Everybody who has all the controls has the same decision.' };
    if (!fitted) return { ...basis, reason: 'There are too few people to fit so many controls.' };
    if (fitted.aliased.includes(column))
      return {
        ...basis,
        reason: 'The controls tell exactly who is in the group, so nobody in it has a like in the reference.',
      };

    const { own: ours, asReference: theirs, shifts } = fitted.predictions[group];
    const errorOf = (weights: [number, number], least: number): number => {
      const gradient = ours.gradient.map(
        (slope, at) => weights[0] * slope - weights[1] * theirs.gradient[at],
      );
      return Math.sqrt(Math.max(0, fitted.variance(gradient)) + least);
    };
    const least = isRate
      ? leastVariance(own.effective) + leastVariance(reference.effective)
      : square(ROUNDING * ours.mean);
    const overlap = fitted.overlap(group);
    const isSeparated = fitted.separating.includes(column);
    const ratios = (): Record<'logOddsRatio' | 'logRatio', Normal> => ({
      logOddsRatio: {
        centre: fitted.coefficients[column],
        error: Math.sqrt(fitted.variance(shifts.map((_, at) => Number(at === column)))),
      },
      logRatio: {
        centre: log((1 - ours.mean) / (1 - theirs.mean)),
        error: errorOf([1 / (1 - ours.mean), 1 / (1 - theirs.mean)], 0),
      },
    });
    const culprits = (): string[] => {
      const alone = design.terms.filter(
        (term) => overlapOf(design, fitted.products, [term])(group) >= GIVES_AWAY,
      );
      return (alone.length > 0 ? alone : design.terms).map((term) => term.column);
    };
    const theirShifts = fitted.predictions[members.reference].shifts;
    return {
      ...basis,
      gap: { centre: ours.mean - theirs.mean, error: errorOf([1, 1], least) },
      evidence: Math.min(own.effective, reference.effective) * Math.min(1, 1 - overlap),
      fragile: isSeparated || (controls.length > 0 && fitted.notes.crowded),
      ...(isRate && !isSeparated && ratios()),
      ...(overlap >= GIVES_AWAY && { givenAwayBy: culprits() }),
      parts: fitted.parts.at(group),
      shift: shiftOf(
        { compared: [own], leftOut: [tally(0, group)] },
        { compared: [reference], leftOut: [tally(0, members.reference)] },
      ),
      rawGap: fitted.means[group] - fitted.means[members.reference],
      // With chances in a logistic fit, the parts would not add up.
      ...(!(isRate && members.chances) && {
        explained: design.terms.map(({ column: control, columns }) => ({
          control,
          gap: columns.reduce((sum, at) => sum + shifts[at] - theirShifts[at], 0),
        })),
      }),
    };
  };

  const means = Array.from(design.columnOfGroup, (_, group) => {
    const { mass, mean } = tally(1, group);
    return mass === 0 ? null : members.chances && fitted ? fitted.means[group] : mean;
  });
  return { groups: Array.from(design.columnOfGroup, compare), means, ...(fitted && { notes: fitted.notes }) };
}
