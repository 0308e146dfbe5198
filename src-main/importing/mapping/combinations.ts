import { isDeepStrictEqual } from 'node:util';
import { isAmountsOnly } from '../../../shared/controls';
import { EvenhandError } from '../../../shared/errors';
import { isRate } from '../../../shared/figures';
import { LIST_COLUMNS, outcomeNames } from '../../../shared/outcomes';
import { ATTRIBUTE_PARTS, SETTINGS, valueAt, type Formatted } from '../../../shared/setting-table';
import type { Settings } from '../../../shared/settings';
import { settingError } from '../columns';
import { fold } from '../values/spelling';

/** The setting to change, whether the settings are such a combination, and the cause with its remedy. */
type Refusal = [setting: string, applies: (settings: Settings) => unknown, message: string];

/** Combinations of settings that have no sound method. */
const REFUSALS: Refusal[] = [
  [
    'outcome',
    ({ mapping }) =>
      mapping.kind === 'binary' && isAmountsOnly(mapping) && mapping.amounts && mapping.outcome,
    'Outcomes are compared with a score or a decision, and this audit has only amounts. Choose one of those, or leave the outcome out.',
  ],
  [
    'primaryFigures',
    ({ mapping, plan }) => mapping.kind === 'binary' && !mapping.score && !plan.primaryFigures.every(isRate),
    'The AUC and the risk at equal score need a score. Choose its column, or plan other figures.',
  ],
  [
    'edition',
    ({ edition, mapping }) =>
      edition === 1 &&
      (mapping.kind === 'binary'
        ? [mapping.decision, mapping.outcome].some((own) => own?.alsoPositive ?? own?.negatives)
        : Object.values(mapping.prediction).includes('')),
    'Edition 1, which computes this project, takes one positive value to a column, and classes with a confidence or a prefix. Move the project to edition 2 first.',
  ],
  [
    'keep',
    ({ mapping }) => mapping.keep && !mapping.person,
    'To keep one row for each person, name the column that says who the person is.',
  ],
  [
    'person',
    ({ mapping }) => mapping.person && mapping.frequency,
    'A row with a frequency stands for several people, so it has no one person. Choose the frequency or the person, not both.',
  ],
  [
    'weight',
    ({ mapping, labelling }) =>
      mapping.weight && (mapping.kind === 'classes' || labelling.question.task !== 'fairness'),
    'Sampling weights serve the gaps between groups under a model with two outcomes, and the assessment of a classifier has no method for them. Leave the weights out; if they count people, choose them as the frequency.',
  ],
  [
    'attributes',
    ({ mapping, labelling, attributes }) =>
      attributes.some(({ proxy }) => proxy) &&
      (mapping.kind === 'classes' || labelling.question.task !== 'fairness'),
    'Proxied groups serve the gaps between groups under a model with two outcomes, and the assessment of a classifier has no method for them. Leave the proxy out.',
  ],
  [
    'attributes',
    ({ attributes }) => attributes.some(({ proxy, cuts }) => proxy?.known === 'none' && cuts.length > 0),
    'A proxy gives the chances of named groups, and no number to cut into bands. Leave the cuts out; to merge groups, give them one name.',
  ],
  [
    'auditKind',
    ({ mapping }) => mapping.kind === 'classes' && (mapping.auditKind ?? 'classifier') !== 'classifier',
    'A lending examination or a risk-tool validation needs a score or a decision with two outcomes. For a model with classes, choose the kind "classifier".',
  ],
  [
    'challenger',
    ({ mapping }) => mapping.kind === 'binary' && mapping.challenger && !mapping.score,
    "A challenger is compared with the model's own score. Choose that column too, or take the challenger away.",
  ],
  [
    'challenger',
    ({ mapping }) =>
      mapping.kind === 'binary' &&
      mapping.challenger &&
      !mapping.decision &&
      isDeepStrictEqual(mapping.challenger, mapping.score),
    'The challenger is the audited model itself. Give it another score or another threshold.',
  ],
  [
    'otherOutcomes',
    ({ mapping }) => {
      const names = [...Object.values(LIST_COLUMNS), ...outcomeNames(mapping)];
      return new Set(names.map((name) => name && fold(name))).size < names.length;
    },
    'Each other outcome heads a column of the request list, so no two may share a name, and none may be "id", "outcome" or "what to write". Rename one.',
  ],
];

export function requireSoundCombination(settings: Settings): void {
  const later = laterSetting(settings);
  if (later)
    throw new EvenhandError(
      'bad-request',
      `Edition ${settings.edition}, which computes this project, has no setting "${later.label.replace('_', 'an attribute')}". Move the project to edition ${later.since} first.`,
      { setting: 'edition' },
    );
  for (const [setting, applies, message] of REFUSALS)
    if (applies(settings)) throw settingError(setting, message);
}

function laterSetting(settings: Settings): Pick<Formatted<unknown>, 'label' | 'since'> | undefined {
  const values = [
    ...SETTINGS.map((row) => ({ row, value: valueAt(settings, row.path) })),
    ...settings.attributes.flatMap((attribute) =>
      Object.entries(ATTRIBUTE_PARTS).map(([key, row]) => ({ row, value: valueAt(attribute, [key]) })),
    ),
  ];
  const isSet = (value: unknown): boolean =>
    Array.isArray(value) ? value.length > 0 : (value ?? false) !== false;
  return values.find(({ row, value }) => (row.since ?? 1) > settings.edition && isSet(value))?.row;
}
