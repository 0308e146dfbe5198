import { z } from 'zod';
import { PLANNED_FIGURES } from './figures';

const column = z.string().min(1);

export const binaryColumn = z.object({
  column,
  /** The value that means the event; null accepts the usual spellings (1, true, yes). */
  positive: z.string().nullable().default(null),
  alsoPositive: z.array(z.string()).optional(),
  /** Values that the auditor has said are not the event. Others are read so too, but may be queried. */
  negatives: z.array(z.string()).optional(),
});

const scoreColumn = z.object({
  column,
  scale: z.enum(['probability', 'points']),
  /** Predicted positive when score >= threshold, or when score < threshold if reversed. */
  threshold: z.number(),
  reversed: z.boolean().default(false),
  /** Named bands from lowest to highest, scored 1, 2, 3 and so on. Empty for a numeric column. */
  bands: z.array(z.string()).default([]),
});

export const decimalMarkSchema = z.enum(['auto', 'point', 'comma']).default('auto');

export const AUDIT_KINDS = ['lending', 'risk', 'classifier'] as const;
export type AuditKind = (typeof AUDIT_KINDS)[number];

export const columnCodesSchema = z.array(z.object({ column, value: z.string() })).optional();

const anyMapping = {
  /** It sets the words and what is offered first, and changes no figure. Left out, it is any classifier. */
  auditKind: z.enum(AUDIT_KINDS).optional(),
  /** Null numbers the data rows from 1. */
  id: column.nullable().default(null),
  /** Spellings of "missing" beyond the usual ones. */
  missing: z.array(z.string()).default([]),
  /** Codes that mean "missing" in one column only. */
  missingIn: columnCodesSchema,
  decimalMark: decimalMarkSchema,
  /** How many identical people each row stands for. */
  frequency: column.optional(),
  /** A sampling weight: it changes an estimate, and adds no evidence. */
  weight: column.optional(),
  /** The key of a person who may have several rows, of which only one is kept: the first, unless `keep` says otherwise. */
  person: column.optional(),
  keep: z.enum(['first', 'last']).optional(),
};

/** With cuts, a number is banded as an attribute's is. */
const stratifierSchema = z.object({ column, cuts: z.array(z.number()).optional() });

/** Numbers enter a regression as they are, unless `levels` says that they are codes. */
const controlSchema = z.object({ column, levels: z.boolean().optional() });

/** The tolerance is in the amount's own unit. Left out, it is 0. */
const amountSchema = z.object({
  column,
  worse: z.enum(['higher', 'lower']),
  tolerance: z.number().min(0).optional(),
});

export const UNNAMED_EVENT = 'have the outcome';

const otherOutcome = z.object({
  /** It heads the outcome's column in a request list. */
  name: z.string().trim().min(1),
  /** Null where it comes from labels alone. */
  outcome: binaryColumn.nullable().default(null),
  event: z.string().trim().min(1).optional(),
  definition: z.string().optional(),
});

const followUp = z.object({
  started: column,
  windowDays: z.number().int().min(1),
  /** The day on which the data was drawn. */
  asOf: z.iso.date('It must be a day of the calendar, in the form 2024-12-31'),
});

const binaryMapping = z.object({
  kind: z.literal('binary'),
  ...anyMapping,
  score: scoreColumn.nullable().default(null),
  /** A second score, or the same one at another threshold, to be judged on the same labels. */
  challenger: scoreColumn.optional(),
  /** The score at which each tier after the first starts, and a name for every tier. Both rise with the score. */
  tiers: z.array(z.number()).optional(),
  tierNames: z.array(z.string().trim().min(1)).optional(),
  decision: binaryColumn.nullable().default(null),
  outcome: binaryColumn.nullable().default(null),
  within: z.array(stratifierSchema).optional(),
  controls: z.array(controlSchema).optional(),
  amounts: z.array(amountSchema).optional(),
  otherOutcomes: z.array(otherOutcome).optional(),
  followUp: followUp.optional(),
  favourable: z.enum(['positive', 'negative']),
  /** Whose outcome can ever be known: a refused applicant never repays or defaults. */
  observable: z.enum(['all', 'favourable', 'unfavourable']).default('all'),
  /** The event in the auditor's words, to follow "will" or "did not": "reoffend", "default on the loan". */
  event: z.string().trim().min(1).default(UNNAMED_EVENT),
});

const classMapping = z.object({
  kind: z.literal('classes'),
  ...anyMapping,
  prediction: z.discriminatedUnion('form', [
    /** `confidence` is empty for a model that states none. */
    z.object({ form: z.literal('top-class'), predicted: column, confidence: z.string() }),
    /** `prefix` is empty where the columns are listed. */
    z.object({ form: z.literal('probabilities'), prefix: z.string(), columns: z.array(column).optional() }),
  ]),
  truth: column.nullable().default(null),
  /** True classes that the file never names, so that a labeller can choose them. */
  extraClasses: z.array(z.string().trim().min(1)).optional(),
});

const mappingSchema = z.discriminatedUnion('kind', [binaryMapping, classMapping]);

const proxySchema = z.object({
  /** Each row's chance of being in each group. */
  columns: z.array(z.object({ group: z.string().trim().min(1), column })),
  /** Whether the attribute's column gives the group of some rows, and whether those are a random sample. With `none` it is not read. */
  known: z.enum(['none', 'some', 'random']),
});

const attributeSchema = z.object({
  name: z.string().trim().min(1),
  column,
  /** Null takes the largest known group. */
  reference: z.string().nullable().default(null),
  /** Values renamed to the same group are merged. Applied after banding. */
  renames: z.array(z.object({ from: z.string(), to: z.string().trim().min(1) })).default([]),
  /** Bands a number: each cut starts a band, so [62] gives "Under 62" and "62 and over". */
  cuts: z.array(z.number()).default([]),
  proxy: proxySchema.optional(),
});

const EXCLUSION_TESTS = [
  'is',
  'is-not',
  'contains',
  'below',
  'at-most',
  'above',
  'at-least',
  'missing',
] as const;

const exclusionSchema = z.object({
  column,
  test: z.enum(EXCLUSION_TESTS),
  /** Text, a number or an ISO date; unused by `missing`. */
  value: z.string().default(''),
  reason: z.string().trim().min(1),
});

export const METHODS = ['robust', 'hierarchical', 'llo', 'unpooled', 'counts'] as const;

export const FOUR_FIFTHS = 0.8;

export const analysisSchema = z.object({
  method: z.enum(METHODS).default('robust'),
  scope: z.enum(['process', 'file']).default('process'),
  tolerance: z.number().min(0).lt(1).default(0.05),
  /** A ratio from this to its inverse is of no concern. Left out, it is `FOUR_FIFTHS`. */
  ratioTolerance: z.number().gt(0).max(1).optional(),
  level: z.number().min(0.5).max(0.999).default(0.95),
  priorScale: z.number().min(0.01).max(100).default(1),
  seed: z.number().int().min(0).default(1),
});

const planSchema = z.object({
  system: z.string().default(''),
  period: z.string().default(''),
  outcomeDefinition: z.string().default(''),
  primaryFigures: z
    .array(z.enum(PLANNED_FIGURES))
    .min(1)
    .default(['favourableRate', 'accuracy', 'fpr', 'fnr']),
  labelBudget: z.number().int().min(0).default(200),
});

/** `values[j][k]` is the cost of predicting `classes[k]` when the truth is `classes[j]`. */
const costMatrixSchema = z.object({ classes: z.array(z.string()), values: z.array(z.array(z.number())) });

export const assessmentOptionsSchema = z.object({
  bins: z.number().int().min(1).max(100).default(10),
  prior: z.enum(['informative', 'uniform']).default('informative'),
  /** A Beta prior's weight in labels; a Dirichlet prior gets half of it. */
  strength: z.number().min(0.01).max(1000).default(2),
  /** Null charges 1 for every mistake. */
  costs: costMatrixSchema.nullable().default(null),
});

/** An attribute's name, or null for the predicted classes. */
const by = z.string().nullable().default(null);

export const RANKING_TASKS = ['least-accurate', 'most-accurate', 'least-calibrated', 'most-costly'] as const;

export const comparisonSchema = z.object({ by, first: z.string(), second: z.string() });

export const classQuestionSchema = z.discriminatedUnion('task', [
  z.object({ task: z.literal('estimate-accuracy'), by }),
  z.object({ task: z.literal('estimate-confusion') }),
  z.object({ task: z.enum(RANKING_TASKS), by, top: z.number().int().min(1).default(1) }),
  comparisonSchema.extend({ task: z.literal('compare') }),
]);

const questionSchema = z.union([z.object({ task: z.literal('fairness') }), classQuestionSchema]);

export const CLASS_STRATEGIES = [
  'default',
  'random',
  'thompson',
  'top-two',
  'epsilon-greedy',
  'bayes-ucb',
] as const;
export const FAIRNESS_STRATEGIES = ['default', 'random'] as const;

const labellingSchema = z.object({
  /** The only columns that a labeller sees, beside the identifier. */
  visibleColumns: z.array(column).default([]),
  question: questionSchema.default({ task: 'fairness' }),
  strategy: z.enum(CLASS_STRATEGIES).default('default'),
  /** Keeps asking for cases on a side of the threshold where the labels so far suggest that no outcome exists. */
  askBothSides: z.boolean().default(false),
});

const narrativeSchema = z.object({
  organisation: z.string().default(''),
  title: z.string().optional(),
  /** The auditor's conclusion. */
  summary: z.string().default(''),
  recommendations: z.string().optional(),
  standard: z.string().optional(),
  tool: z.string().optional(),
  provenance: z.string().optional(),
  independence: z.string().optional(),
  limitations: z.string().default(''),
  response: z.string().default(''),
  paper: z.enum(['A4', 'Letter']).default('A4'),
  appendices: z.enum(['all', 'none']).optional(),
});

/** An edition fixes how every figure is computed, so that a signed report can be recomputed by any later version. */
export const EDITIONS = [1, 2] as const;
export type EditionNumber = (typeof EDITIONS)[number];
export const CURRENT_EDITION: EditionNumber = 2;

export const settingsSchema = z.object({
  edition: z.literal(EDITIONS).default(CURRENT_EDITION),
  mapping: mappingSchema,
  attributes: z.array(attributeSchema).default([]),
  /** Each lists two or more attributes by name. */
  intersections: z.array(z.array(z.string()).min(2)).default([]),
  exclusions: z.array(exclusionSchema).default([]),
  plan: planSchema.prefault({}),
  analysis: analysisSchema.prefault({}),
  assessment: assessmentOptionsSchema.prefault({}),
  labelling: labellingSchema.prefault({}),
  narrative: narrativeSchema.prefault({}),
});

/** As a caller proposes them. With no edition named, the project keeps its own. */
export const proposedSettingsSchema = settingsSchema.extend({ edition: z.literal(EDITIONS).optional() });

/** As the trail holds them. The first edition did not name itself. */
export const storedSettingsSchema = settingsSchema.extend({ edition: z.literal(EDITIONS).default(1) });

export type Settings = z.output<typeof settingsSchema>;
export type SettingsInput = z.input<typeof settingsSchema>;
export type Mapping = Settings['mapping'];
export type BinaryMapping = z.output<typeof binaryMapping>;
export type ClassMapping = z.output<typeof classMapping>;
export type BinaryColumn = z.output<typeof binaryColumn>;
export type ScoreColumn = z.output<typeof scoreColumn>;
export type Stratifier = z.output<typeof stratifierSchema>;
export type Control = z.output<typeof controlSchema>;
export type Amount = z.output<typeof amountSchema>;
export type Attribute = z.output<typeof attributeSchema>;
export type Proxy = z.output<typeof proxySchema>;
export type Exclusion = z.output<typeof exclusionSchema>;
export type Plan = Settings['plan'];
export type Analysis = Settings['analysis'];
export type Method = Analysis['method'];
export type AssessmentOptions = Settings['assessment'];
export type CostMatrix = z.output<typeof costMatrixSchema>;
export type Comparison = z.output<typeof comparisonSchema>;
export type ClassQuestion = z.output<typeof classQuestionSchema>;
export type Question = Settings['labelling']['question'];
export type ClassStrategy = (typeof CLASS_STRATEGIES)[number];
export type FairnessStrategy = (typeof FAIRNESS_STRATEGIES)[number];
export type Narrative = Settings['narrative'];

/** The settings that decide which rows are analysed and what each row says. */
export type CaseSettings = Pick<
  Settings,
  'edition' | 'mapping' | 'attributes' | 'intersections' | 'exclusions'
>;

export const UNKNOWN_GROUP = 'Unknown';

/** The file's columns from which an attribute's groups are read. */
export function columnsOf({ column, proxy }: Attribute): string[] {
  return [...(proxy?.known === 'none' ? [] : [column]), ...(proxy?.columns.map((each) => each.column) ?? [])];
}

/** Whether a row may count for a fraction of a person in its group. */
export function isWeighed({ mapping, attributes }: Settings): boolean {
  return mapping.weight !== undefined || attributes.some(({ proxy }) => proxy);
}
