import type { Warning } from '../../../shared/estimates';
import { when } from '../../../shared/presentation/tables';
import { warn } from '../../../shared/presentation/warnings';
import type { GroupRef } from '../../../shared/presentation/warnings/kind';
import type { Compared, ControlSummary, MeasureSummary } from '../controls/summary';
import type { Population } from '../population';

function distinct<Item>(items: readonly Item[]): Item[] {
  return [...new Map(items.map((item) => [JSON.stringify(item), item])).values()];
}

/** What limits the comparisons of like with like. Each is said once, however many fits show it. */
export function controlWarnings(
  controlled: ControlSummary | undefined,
  { partitions }: Population,
): Warning[] {
  if (!controlled) return [];
  const measures = controlled.partitions.flatMap(({ decisions, amounts }, partition) =>
    [decisions, ...amounts].map((measure) => ({ ...measure, ...partitions[partition] })),
  );
  const groupsWhere = (
    method: 'within' | 'adjusted',
    test: (compared: Compared) => unknown,
  ): (GroupRef & { compared: Compared })[] =>
    measures.flatMap((measure) =>
      (measure[method] ?? []).flatMap((compared, group) =>
        test(compared) ? { attribute: measure.name, group: measure.groups[group], compared } : [],
      ),
    );
  const names = (groups: readonly GroupRef[]): GroupRef[] =>
    distinct(groups.map(({ attribute, group }) => ({ attribute, group })));
  const ofFits = <Item>(read: (notes: NonNullable<MeasureSummary['notes']>) => Item[]): Item[] =>
    distinct(measures.flatMap(({ notes }) => (notes ? read(notes) : [])));

  const alone = groupsWhere('within', ({ unmatched }) => unmatched > 0);
  const inEither = (test: (compared: Compared) => unknown): typeof alone =>
    (['within', 'adjusted'] as const).flatMap((method) => groupsWhere(method, test));
  const givenAway = inEither(({ givenAwayBy }) => givenAwayBy);
  const lacking = inEither((each) => each.lacking > 0);
  const settled = groupsWhere('within', ({ settledBy }) => settledBy);
  const separating = ofFits((notes) => notes.separating);
  const unfitted = groupsWhere('adjusted', ({ reason }) => reason);
  return [
    ...when(
      alone.length > 0,
      warn('unmatched', {
        groups: names(alone),
        wholly: names(alone.filter(({ compared }) => !compared.gap)),
      }),
    ),
    ...when(lacking.length > 0, warn('lackingControls', { groups: names(lacking) })),
    ...when(
      givenAway.length > 0,
      warn('givenAway', {
        groups: names(givenAway),
        controls: distinct(givenAway.flatMap(({ compared }) => compared.givenAwayBy ?? [])),
      }),
    ),
    ...distinct(unfitted.map(({ compared }) => compared.reason ?? '')).map((reason) =>
      warn('unadjusted', {
        reason,
        groups: names(unfitted.filter(({ compared }) => compared.reason === reason)),
      }),
    ),
    ...ofFits((notes) => notes.collinear).map((collinear) => warn('collinear', collinear)),
    ...when(separating.length > 0, warn('separation', { controls: separating })),
    ...settled
      .slice(0, 1)
      .map(({ compared }) => warn('settled', { groups: names(settled), controls: compared.settledBy ?? [] })),
    ...when(ofFits((notes) => when(notes.crowded, true)).length > 0, warn('crowded', {})),
    ...controlled.amounts.flatMap(({ name, placeholder, tolerance, isLax }) => [
      ...(placeholder === null ? [] : [warn('placeholder', { name, placeholder })]),
      ...when(isLax, warn('laxTolerance', { name, tolerance })),
    ]),
  ];
}
