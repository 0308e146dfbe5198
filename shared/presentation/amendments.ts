import { countOf } from '../format';
import { ATTRIBUTE_PARTS, SETTINGS, valueAt, type Formatted } from '../setting-table';
import type { Attribute, CostMatrix, Settings } from '../settings';
import type { LabelMeaning } from '../trail';
import { quoted } from './terms';

const MEANING_TEXTS: Record<LabelMeaning, string> = {
  same: 'kept, since the outcome has the same meaning',
  opposite: 'turned into their opposites, since the outcome is now the opposite one',
  'new-question': 'set aside, since the outcome is a new question',
  unstated: 'kept as having the same meaning, which the auditor did not confirm',
};

/** A cost matrix can hold a million numbers. */
const COSTS_LISTED = 10;

type Side = [value: unknown, settings: Settings];

function plainText(value: unknown): string {
  if (Array.isArray(value)) return value.map(plainText).join(', ');
  if (typeof value === 'boolean') return value ? 'yes' : 'no';
  return typeof value === 'string' ? quoted(value) : JSON.stringify(value);
}

/** A setting that is absent says the same as one that is null or an empty list. */
function exactText(value: unknown): string {
  return JSON.stringify(value ?? []);
}

function describe(
  { label, format = plainText, unset = 'none', since }: Formatted<unknown>,
  sides: Side[],
): string[] {
  const exact = sides.map(([value]) => exactText(value));
  if (exact[0] === exact[1]) return [];
  const worded = sides.map(([value, settings]) =>
    value === null || (value === undefined && since)
      ? unset
      : (value !== undefined && format(value, settings)) || 'none',
  );
  // Rounding, or a name that holds a comma, can word two values alike.
  const [from, to] = worded[0] === worded[1] ? exact : worded;
  return [`${label}: from ${from} to ${to}`];
}

/** An attribute is followed by its name or, if that has changed, by its column. */
function attributeChanges(before: Settings, after: Settings): string[] {
  const unmatched = new Set(before.attributes);
  const take = (key: 'name' | 'column', sought: Attribute): Attribute | undefined =>
    [...unmatched].find((was) => was[key] === sought[key] && unmatched.delete(was));
  const namesakes = after.attributes.map((is) => take('name', is));
  return after.attributes.flatMap((is, place) => {
    const was = namesakes[place] ?? take('column', is);
    return Object.entries<Formatted<unknown>>(ATTRIBUTE_PARTS)
      .filter(([key]) => was ?? key !== 'name')
      .flatMap(([key, part]) =>
        describe({ ...part, label: part.label.split('_').join(quoted(is.name)) }, [
          [valueAt(was, [key]), before],
          [valueAt(is, [key]), after],
        ]),
      );
  });
}

function costChanges(was: CostMatrix | null, is: CostMatrix | null): string[] {
  if (!was || !is) return [];
  const places = new Map(was.classes.map((name, place) => [name, place]));
  const changes: string[] = [];
  let count = 0;
  is.classes.forEach((truth, row) =>
    is.classes.forEach((predicted, column) => {
      const from = was.values[places.get(truth) ?? -1]?.[places.get(predicted) ?? -1] ?? 'none';
      const to = is.values[row]?.[column] ?? 'none';
      if (from !== to && ++count <= COSTS_LISTED)
        changes.push(`Cost of predicting ${quoted(predicted)} for ${quoted(truth)}: from ${from} to ${to}`);
    }),
  );
  return count > COSTS_LISTED
    ? [...changes, `Cost matrix: ${countOf(count - COSTS_LISTED, 'more cost')} changed`]
    : changes;
}

/** A line for each difference that can bear on a finding. The report's own text cannot. */
export function describeChanges(before: Settings, after: Settings, meaning?: LabelMeaning): string[] {
  const changes = SETTINGS.filter(({ effect }) => effect !== 'text').flatMap((setting) => {
    const compare = (outline: (value: unknown) => unknown): string[] =>
      describe(
        setting,
        [before, after].map((settings) => [outline(valueAt(settings, setting.path)), settings]),
      );
    switch (setting.path.join('.')) {
      case 'attributes':
        return [
          ...compare((attributes) => (attributes as Attribute[]).map(({ name }) => ({ name }))),
          ...attributeChanges(before, after),
        ];
      case 'assessment.costs':
        return [
          ...compare((costs) => costs && { classes: (costs as CostMatrix).classes }),
          ...costChanges(before.assessment.costs, after.assessment.costs),
        ];
      default:
        return compare((value) => value);
    }
  });
  return meaning ? [...changes, `Labels collected: ${MEANING_TEXTS[meaning]}`] : changes;
}
