import { isDeepStrictEqual } from 'node:util';
import { z } from 'zod';
import { positivesOf } from '../../../shared/codes';
import { EvenhandError } from '../../../shared/errors';
import { formatLevel, listOf, type Unit } from '../../../shared/format';
import type { AuditComparison, DatedAudit, FindingOverTime, StatedFinding } from '../../../shared/next-year';
import { describeChanges } from '../../../shared/presentation/amendments';
import { decisionWords } from '../../../shared/presentation/kinds';
import { FIGURE_NAMES, quoted, SCOPE_NAMES } from '../../../shared/presentation/terms';
import type { Evidence } from '../../../shared/report';
import type { AttributeResult, GroupResult, Results } from '../../../shared/results';
import { valueAt } from '../../../shared/setting-table';
import {
  FOUR_FIFTHS,
  storedSettingsSchema,
  UNNAMED_EVENT,
  type BinaryMapping,
  type Settings,
} from '../../../shared/settings';
import { independentDifference } from '../../stats/independent-difference';

export interface ComparedAudit extends Pick<Evidence, 'source' | 'settings' | 'results'> {
  name: string;
  signer: string | null;
}

interface Gapped extends ComparedAudit {
  results: Results;
  mapping: BinaryMapping;
}

const interval = z.object({ lower: z.number(), upper: z.number() });

/** Whatever has no estimate fails this, be it absent, null or not estimable. */
const statedSchema = interval.extend({
  mean: z.number(),
  modelFree: interval.optional().catch(undefined),
  verdict: z.enum(['gap', 'within', 'inconclusive']).optional(),
  firm: z.boolean().optional(),
});

/** A finding's key, its name and unit, and what an audit says of it. */
type Entry = [figure: string, name: string, unit: Unit, stated: unknown];

const AMOUNT_GAPS = { gap: 'gap', withinGap: 'gap within strata', adjustedGap: 'gap after controls' };

function groupIn(
  attributes: readonly AttributeResult[],
  attribute: string,
  group: string,
): GroupResult | undefined {
  return attributes.find(({ name }) => name === attribute)?.groups.find(({ name }) => name === group);
}

/** The planned findings of one group, for every outcome. */
function entriesOf(audit: Gapped, attribute: string, groupName: string, planned: readonly string[]): Entry[] {
  const { results, mapping } = audit;
  const group = groupIn(results.attributes, attribute, groupName);
  if (!group) return [];
  const at = (figure: string, name: string, unit: Unit = 'points'): Entry => [
    figure,
    name,
    unit,
    valueAt(group, figure.split('.')),
  ];
  const decided = decisionWords('favourable', mapping).rate;
  const figures = Object.entries({ ...FIGURE_NAMES, favourableRate: decided }).filter(([figure]) =>
    planned.includes(figure),
  );
  return [
    ...figures.map(([figure, name]) => at(`gaps.${figure}`, `${name}: gap in points`)),
    ...(planned.includes('favourableRate')
      ? [at('ratios.unfavourableRate', decisionWords('unfavourable', mapping).ratio, 'ratio')]
      : []),
    at('within.gap', `${decided} within strata: gap in points`),
    at('adjusted.gap', `${decided} after controls: gap in points`),
    ...(group.amounts ?? []).flatMap(({ name, ...gaps }) =>
      Object.entries(AMOUNT_GAPS).map(([key, words]): Entry => [
        `amounts.${name}.${key}`,
        `${name}: ${words}`,
        'number',
        valueAt(gaps, [key]),
      ]),
    ),
    ...(results.otherOutcomes ?? []).flatMap(({ name: outcome, attributes }) =>
      figures
        .filter(([figure]) => figure !== 'favourableRate')
        .map(([figure, name]): Entry => [
          `otherOutcomes.${outcome}.gaps.${figure}`,
          `${name}, for ${quoted(outcome)}: gap in points`,
          'points',
          valueAt(groupIn(attributes, attribute, groupName), ['gaps', figure]),
        ]),
    ),
  ];
}

function sideBySide(
  about: Pick<FindingOverTime, 'attribute' | 'group'>,
  before: Entry[],
  after: Entry[],
): FindingOverTime[] {
  const named = new Map(
    [...before, ...after].map(([figure, name, unit]) => [figure, { figure, name, unit }]),
  );
  return [...named.values()].flatMap((finding) => {
    const [old, next] = [before, after].map(
      (entries): StatedFinding | null =>
        statedSchema.safeParse(entries.find(([figure]) => figure === finding.figure)?.[3]).data ?? null,
    );
    return old || next
      ? { ...about, ...finding, old, new: next, change: old && next && changeOf(old, next) }
      : [];
  });
}

function changeOf(old: StatedFinding, next: StatedFinding): FindingOverTime['change'] {
  const own = independentDifference(next, old);
  const { lower, upper } = independentDifference(
    { ...next, ...next.modelFree },
    { ...old, ...old.modelFree },
  );
  const clear = Math.min(own.lower, lower) > 0 || Math.max(own.upper, upper) < 0;
  return { ...own, modelFree: { lower, upper }, clear };
}

function refuse(old: ComparedAudit, next: ComparedAudit, cause: string): EvenhandError {
  return new EvenhandError('bad-request', `"${old.name}" and "${next.name}" cannot be compared. ${cause}`);
}

/** The first way in which the two ask different questions, with its remedy. */
function obstacleTo([old, next]: Gapped[]): string | undefined {
  const differ = <Value>(read: (audit: Gapped) => Value): boolean => read(old) !== read(next);
  const both = (read: (audit: Gapped) => string): string =>
    `${read(old)} in one and ${read(next)} in the other`;
  const outcome = ({ mapping }: Gapped): string => quoted(mapping.outcome?.column ?? '');
  const isUnnamed = old.mapping.event === UNNAMED_EVENT;
  if (differ(({ mapping }) => mapping.event))
    return `The event is ${both(({ mapping }) => quoted(mapping.event))}. If they are the same event, amend one project to use the other's words.`;
  if (isUnnamed && old.mapping.outcome && next.mapping.outcome && differ(outcome))
    return `The outcome is ${both(outcome)}. If they record the same event, give it the same name in both projects.`;
  if (differ(({ mapping }) => mapping.favourable))
    return `The favourable prediction is ${both(({ mapping }) => mapping.favourable)}, so their gaps have opposite meanings. Amend the one that is wrong.`;
  if (differ(({ results }) => results.level))
    return `The intervals' level is ${both(({ results }) => formatLevel(results.level))}. Amend one project to the other's level.`;
  if (differ(({ results }) => results.scope))
    return `The scope is ${both(({ results }) => quoted(SCOPE_NAMES[results.scope]))}. Amend one project to the other's scope.`;
  return undefined;
}

/** A change in any of these would pass for a change in the model. */
const YARDSTICKS: [read: (audit: Gapped) => unknown, caution: string][] = [
  [
    ({ settings }) => settings.plan.outcomeDefinition,
    'The outcome is defined differently, which can itself change every figure that needs outcomes.',
  ],
  [
    ({ mapping }) =>
      [mapping, ...(mapping.otherOutcomes ?? [])].flatMap(({ outcome }) =>
        outcome ? positivesOf(outcome) : [],
      ),
    'An outcome is marked by other values. Unless the files code it differently, its figures answer another question.',
  ],
  [
    ({ mapping }) => mapping.followUp?.windowDays,
    'The follow-up window differs, which can itself change every figure that needs outcomes.',
  ],
  [
    ({ mapping: { score, decision } }) => [score, decision?.column],
    'The score, its threshold or the decision differs, which can itself change every figure.',
  ],
  [
    ({ settings }) => settings.exclusions.map(({ column, test, value }) => [column, test, value]),
    'The exclusions differ, so the two audits may concern different kinds of people.',
  ],
  [
    ({ mapping: { within = [], controls = [] } }) => [within, controls],
    'The strata or controls differ, which can itself change the adjusted figures.',
  ],
  [
    ({ results, mapping }) => [
      results.tolerance,
      results.ratioTolerance ?? FOUR_FIFTHS,
      (mapping.amounts ?? []).flatMap(({ tolerance = 0 }) => tolerance || []),
    ],
    'A tolerance differs, so a verdict can change while the gap does not.',
  ],
];

function dated({ name, signer, source, settings, results }: Gapped): DatedAudit {
  return {
    name,
    dataFile: source.fileName,
    period: settings.plan.period,
    rows: results.rows,
    labelled: results.labelled,
    signer,
  };
}

export function compareAudits(earlier: ComparedAudit, later: ComparedAudit): AuditComparison {
  const [old, next] = [earlier, later].map((audit): Gapped => {
    const settings: Settings = storedSettingsSchema.parse(audit.settings);
    const [{ mapping }, { results }] = [settings, audit];
    if (mapping.kind === 'binary' && results) return { ...audit, settings, mapping, results };
    throw refuse(
      earlier,
      later,
      `"${audit.name}" assesses a model with classes, and so has no findings on gaps between groups.`,
    );
  });
  const obstacle = obstacleTo([old, next]);
  if (obstacle) throw refuse(old, next, obstacle);

  const planned = [old, next].flatMap(({ results }) => results.primaryFigures);
  const shared = next.results.attributes.flatMap((after) => {
    const before = old.results.attributes.find(
      ({ name, reference }) => name === after.name && reference === after.reference,
    );
    return before ? { before, after } : [];
  });
  const compared = ({ results }: Gapped): string[] =>
    results.attributes.map(({ name, reference }) => `${name} against ${quoted(reference)}`);
  if (shared.length === 0)
    throw refuse(
      old,
      next,
      `One compares ${listOf(compared(old)) || 'no groups'}, and the other ${listOf(compared(next)) || 'no groups'}. Amend one project to use the other's attributes and reference groups.`,
    );

  const overall = ({ results }: Gapped): Entry[] => [
    ['overall.auc', FIGURE_NAMES.auc, 'number', results.overall?.auc],
  ];
  const findings = [
    ...sideBySide({ attribute: null, group: null }, overall(old), overall(next)),
    ...shared.flatMap(({ before, after: { name: attribute, groups } }) =>
      [...new Set([...groups, ...before.groups].map(({ name }) => name))].flatMap((group) =>
        sideBySide(
          { attribute, group },
          entriesOf(old, attribute, group, planned),
          entriesOf(next, attribute, group, planned),
        ),
      ),
    ),
  ];
  const unmatched = [...compared(old), ...compared(next)].filter(
    (text, _, all) => all.indexOf(text) === all.lastIndexOf(text),
  );
  const cautions = [
    old.source.sha256 === next.source.sha256 &&
      'Both audits are of the same data file. The intervals for the changes assume different people, so here they are too wide.',
    unmatched.length > 0 && `Left out, since only one of the audits has it: ${listOf(unmatched)}.`,
    ...YARDSTICKS.map(([read, caution]) => !isDeepStrictEqual(read(old), read(next)) && caution),
  ].filter((caution) => caution !== false);
  const withReferences = ({ settings, results }: Gapped): Settings => ({
    ...settings,
    attributes: settings.attributes.map((attribute, index) => ({
      ...attribute,
      reference: results.attributes[index].reference,
    })),
  });
  return {
    old: dated(old),
    new: dated(next),
    level: next.results.level,
    differences: describeChanges(withReferences(old), withReferences(next)),
    cautions,
    findings,
  };
}
