import { positivesOf, typedCodes } from './codes';
import { ESTIMATORS } from './estimators';
import { PLANNED_FIGURES } from './figures';
import { formatLevel, formatTolerance, listOf } from './format';
import { figureInSentence, questionText, quoted, SCOPE_NAMES, STRATEGY_NAMES } from './presentation/terms';
import { amountText, controlText, stratifierText } from './presentation/control-settings';
import { KINDS } from './presentation/kinds';
import { conditionText } from './presentation/waterfall';
import {
  AUDIT_KINDS,
  CLASS_STRATEGIES,
  METHODS,
  type Attribute,
  type BinaryColumn,
  type EditionNumber,
  type Settings,
} from './settings';
import { thresholdName } from './tiers';

/** Each of these is a set of settings. Any other key of the schema is one setting, and needs a row. */
type Section = 'mapping' | 'mapping.score' | 'plan' | 'analysis' | 'assessment' | 'labelling' | 'narrative';

type Leaves<T, Prefix extends string = ''> = T extends object
  ? {
      [Key in keyof T & string]: `${Prefix}${Key}` extends Section
        ? Leaves<T[Key], `${Prefix}${Key}.`>
        : { path: `${Prefix}${Key}`; value: NonNullable<T[Key]> };
    }[keyof T & string]
  : never;

/** A heading of the command line's help. Each command names the sets that it takes. */
export type FlagSet =
  | 'The model'
  | 'A model with classes'
  | 'Cases and groups'
  | 'Reading the file'
  | 'Analysis'
  | 'The plan'
  | 'Labelling'
  | 'The question'
  | "The report's text"
  | 'Edition';

/** A flag whose value is the setting's own: text unless `takes` says otherwise, or true if it has no argument. */
export type PlainFlag = [
  set: FlagSet,
  usage: string,
  help: string,
  takes?: 'number' | 'repeated' | readonly string[] | { several: readonly string[] },
];

export interface SettingRow<Value> {
  label: string;
  /** A change makes the rows be binned again, or is only an amendment, or is the report's text and not even that. */
  effect: 'rebins' | 'amends' | 'text';
  /** A bare name stands for a flag that `hosts/cli/flags` reads by hand. */
  flag: PlainFlag | `--${string}`;
  /** By default, texts are quoted, lists have commas, and switches are yes or no. */
  format?(value: Value, settings: Settings): string;
  /** What null means, if not "none". */
  unset?: string;
  /** It says what a label means, so a change must say what becomes of the labels collected. */
  definesOutcome?: true;
  /** The first edition that can compute with it. An earlier one refuses it. */
  since?: EditionNumber;
}

const asItIs = (word: string): string => word;

function columnWithValue(chosen: BinaryColumn): string {
  const values = (sign: string, all: string[] = []): string =>
    all.length > 0 ? ` ${sign} ${all.map(quoted).join(' or ')}` : '';
  return quoted(chosen.column) + values('=', positivesOf(chosen)) + values('and not', chosen.negatives);
}

// One setting to a line or two reads as the table that it is.
// prettier-ignore
const TABLE: { [Leaf in Leaves<Settings> as Leaf['path']]: SettingRow<Leaf['value']> } = {
  edition: { label: 'Edition', effect: 'rebins',
    flag: ['Edition', '--edition <number>', 'move the project to a later edition of the methods', 'number'] },

  'mapping.kind': { label: 'Kind of model', effect: 'rebins', flag: '--score',
    format: (kind) => (kind === 'binary' ? 'two outcomes' : 'classes') },
  'mapping.auditKind': { label: 'Kind of audit', effect: 'amends', since: 2, unset: 'the default',
    format: (kind) => KINDS[kind].name.toLowerCase(),
    flag: ['The model', '--kind <kind>', 'sets the words and the planned findings (default: classifier)', AUDIT_KINDS] },
  'mapping.id': { label: 'Identifier column', effect: 'rebins', unset: 'row number',
    flag: ['Cases and groups', '--id <column>', "the case identifier (default: the data row's number, from 1)"] },
  'mapping.missing': { label: 'Codes for missing', effect: 'rebins', flag: '--missing' },
  'mapping.missingIn': { label: 'Codes for missing in one column', effect: 'rebins', since: 2, flag: '--missing',
    format: (missingIn) => typedCodes({ missing: [], missingIn }).map(quoted).join(', ') },
  'mapping.decimalMark': { label: 'Decimal mark', effect: 'rebins', format: asItIs,
    flag: ['Cases and groups', '--decimal-mark <mark>', 'where the numbers alone do not tell', ['auto', 'point', 'comma']] },
  'mapping.frequency': { label: 'Frequency column', effect: 'rebins', since: 2,
    flag: ['Cases and groups', '--frequency <column>', 'how many identical people each row stands for'] },
  'mapping.weight': { label: 'Sampling weight column', effect: 'rebins', since: 2,
    flag: ['Cases and groups', '--weight <column>', 'sampling weights; intervals use the effective sample size'] },
  'mapping.person': { label: 'Person column', effect: 'rebins', since: 2,
    flag: ['Cases and groups', '--person <column>', 'the key of a person who may have several rows; one is kept'] },
  'mapping.keep': { label: 'Row kept for each person', effect: 'rebins', since: 2, format: asItIs,
    flag: ['Cases and groups', '--keep <row>', "which of a person's rows, in the file's order (default: first)", ['first', 'last']] },
  'mapping.score.column': { label: 'Score column', effect: 'rebins', flag: '--score' },
  'mapping.score.scale': { label: 'Kind of score', effect: 'rebins', flag: '--scale', format: asItIs },
  'mapping.score.bands': { label: 'Bands of the score', effect: 'rebins', flag: '--bands',
    format: (bands) => bands.map(quoted).join(' < ') },
  'mapping.score.threshold': { label: 'Threshold', effect: 'rebins', flag: '--threshold',
    format: (cut, { mapping }) => (mapping.kind === 'binary' ? thresholdName(cut, mapping) : String(cut)) },
  'mapping.score.reversed': { label: 'Direction', effect: 'rebins', flag: '--reversed',
    format: (reversed) => `${reversed ? 'low' : 'high'} scores mean the event` },
  'mapping.challenger': { label: 'Challenger', effect: 'rebins', since: 2, flag: '--challenger',
    format: ({ column, scale, bands, threshold, reversed }) =>
      `${quoted(column)} (${bands.map(quoted).join(' < ') || scale}) ${reversed ? 'below' : 'at or above'} ${bands[threshold - 1] ?? threshold}` },
  'mapping.tiers': { label: 'Tiers start at', effect: 'rebins', since: 2, flag: '--tiers' },
  'mapping.tierNames': { label: 'Names of the tiers', effect: 'rebins', since: 2, flag: '--tier-names' },
  'mapping.decision': { label: 'Decision column', effect: 'rebins', flag: '--decision', format: columnWithValue },
  'mapping.outcome': { label: 'Outcome column', effect: 'rebins', definesOutcome: true, flag: '--outcome',
    format: columnWithValue },
  'mapping.within': { label: 'Compared within', effect: 'rebins', since: 2, flag: '--within',
    format: (within) => within.map(stratifierText).join(', ') },
  'mapping.controls': { label: 'Controls', effect: 'rebins', since: 2, flag: '--control',
    format: (controls) => controls.map(controlText).join(', ') },
  'mapping.amounts': { label: 'Amounts', effect: 'rebins', since: 2, flag: '--amount',
    format: (amounts) => amounts.map(amountText).join(', ') },
  'mapping.otherOutcomes': { label: 'Other outcomes', effect: 'rebins', since: 2, flag: '--also-outcome',
    format: (others) => others.map(({ name, outcome, event, definition }) =>
      `${quoted(name)} (${[outcome ? columnWithValue(outcome) : 'no column', event, definition].filter(Boolean).join('; ')})`).join(', ') },
  'mapping.followUp': { label: 'Follow-up', effect: 'rebins', since: 2, flag: '--started',
    format: ({ started, windowDays, asOf }) => `${windowDays} days from ${quoted(started)}, as of ${asOf}` },
  'mapping.event': { label: 'Event', effect: 'amends', definesOutcome: true,
    flag: ['The model', '--event <words>', 'what the score predicts, to follow "will": reoffend, default'] },
  'mapping.favourable': { label: 'Favourable prediction', effect: 'rebins', format: asItIs,
    flag: ['The model', '--favourable <prediction>', 'which prediction is good for the person; required', ['positive', 'negative']] },
  'mapping.observable': { label: 'Outcomes can be seen for', effect: 'rebins',
    format: (whose) => (whose === 'all' ? 'all cases' : `${whose} predictions only`),
    flag: ['The model', '--observable <whose>', 'whose outcome can ever be seen', ['all', 'favourable', 'unfavourable']] },
  'mapping.prediction': { label: 'Prediction columns', effect: 'rebins', flag: '--predicted',
    format: (given) => given.form === 'top-class'
      ? `${quoted(given.predicted)} with ${given.confidence ? quoted(given.confidence) : 'no confidence'}`
      : (given.columns?.map(quoted).join(', ') ?? `those starting ${quoted(given.prefix)}`) },
  'mapping.truth': { label: 'True class column', effect: 'rebins', definesOutcome: true,
    flag: ['A model with classes', '--truth <column>', 'the true class, where known'] },
  'mapping.extraClasses': { label: 'Further classes', effect: 'rebins',
    flag: ['A model with classes', '--class <name>', 'a true class that the file never names', 'repeated'] },

  attributes: { label: 'Groups compared by', effect: 'rebins', flag: '--group',
    format: (attributes) => attributes.map(({ name }) => quoted(name)).join(', ') },
  intersections: { label: 'Intersections', effect: 'rebins', flag: '--intersect',
    format: (all) => all.map((parts) => parts.map(quoted).join(' × ')).join(', ') },
  exclusions: { label: 'Exclusions', effect: 'rebins', flag: '--exclude',
    format: (rules) => rules.map((rule) => `${conditionText(rule)} (${rule.reason})`).join(', ') },

  'plan.system': { label: 'System audited', effect: 'amends',
    flag: ['The plan', '--system <text>', 'the system audited'] },
  'plan.period': { label: 'Period', effect: 'amends',
    flag: ['The plan', '--period <text>', 'the period that the cases cover'] },
  'plan.outcomeDefinition': { label: 'Definition of the outcome', effect: 'amends', definesOutcome: true,
    flag: ['The plan', '--outcome-definition <text>', 'what counts as the event'] },
  'plan.primaryFigures': { label: 'Primary figures', effect: 'amends',
    format: (figures) => figures.map(figureInSentence).join(', '),
    flag: ['The plan', '--primary <figures>', 'the figures that the audit is about', { several: PLANNED_FIGURES }] },
  'plan.labelBudget': { label: 'Label budget', effect: 'amends',
    flag: ['The plan', '--budget <labels>', 'how many labels are planned (default: 200)', 'number'] },

  'analysis.method': { label: 'Estimator', effect: 'amends', format: (method) => quoted(ESTIMATORS[method].name),
    flag: ['Analysis', '--method <name>', 'the estimator, robust by default', METHODS] },
  'analysis.scope': { label: 'Scope', effect: 'amends', format: (scope) => quoted(SCOPE_NAMES[scope]),
    flag: ['Analysis', '--scope <scope>', 'the decision process (the default), or only these rows', ['process', 'file']] },
  'analysis.tolerance': { label: 'Tolerance', effect: 'amends', format: formatTolerance,
    flag: ['Analysis', '--tolerance <share>', 'the largest gap that is of no concern (default: 0.05)', 'number'] },
  'analysis.ratioTolerance': { label: 'Tolerance for ratios', effect: 'amends', since: 2, unset: 'the default of 0.8',
    flag: ['Analysis', '--ratio-tolerance <ratio>', 'a ratio from this to its inverse is of no concern (default: 0.8)', 'number'] },
  'analysis.level': { label: 'Level', effect: 'amends', format: formatLevel,
    flag: ['Analysis', '--level <share>', 'of the credible intervals (default: 0.95)', 'number'] },
  'analysis.priorScale': { label: 'Prior scale', effect: 'amends',
    flag: ['Analysis', '--prior-scale <factor>', 'widens or narrows the priors (default: 1)', 'number'] },
  'analysis.seed': { label: 'Seed', effect: 'amends',
    flag: ['Analysis', '--seed <number>', 'the same seed gives the same output (default: 1)', 'number'] },

  'assessment.bins': { label: 'Confidence bins', effect: 'rebins',
    flag: ['A model with classes', '--bins <count>', 'confidence bins (default: 10)', 'number'] },
  'assessment.prior': { label: 'Prior of the assessment', effect: 'amends', format: asItIs,
    flag: ['A model with classes', '--prior <prior>', 'informative by default', ['informative', 'uniform']] },
  'assessment.strength': { label: 'Strength of the prior', effect: 'amends',
    flag: ['A model with classes', '--strength <labels>', "the prior's weight (default: 2)", 'number'] },
  'assessment.costs': { label: 'Cost matrix', effect: 'amends', flag: '--costs', unset: '1 for every mistake',
    format: ({ classes }) => `one for ${listOf(classes.map(quoted), 10)}` },

  'labelling.visibleColumns': { label: 'Columns shown to the labeller', effect: 'amends',
    flag: ['Labelling', '--show <column>', 'a column that the labeller may see', 'repeated'] },
  'labelling.question': { label: 'Question for labelling', effect: 'amends', flag: '--task',
    format: (question, { mapping }) => quoted(questionText(question, mapping)) },
  'labelling.strategy': { label: 'Labelling strategy', effect: 'amends',
    format: (strategy) => quoted(STRATEGY_NAMES[strategy]),
    flag: ['Labelling', '--strategy <name>', 'how cases are chosen', CLASS_STRATEGIES] },
  'labelling.askBothSides': { label: 'Ask for cases on both sides', effect: 'amends',
    flag: ['Labelling', '--ask-both-sides', 'ask for cases on a side of the threshold that seems to have no outcomes'] },

  'narrative.organisation': { label: 'Organisation', effect: 'text',
    flag: ["The report's text", '--organisation <text>', 'who made the audit'] },
  'narrative.title': { label: 'Title', effect: 'text',
    flag: ["The report's text", '--title <text>', "the report's title"] },
  'narrative.summary': { label: 'Conclusion', effect: 'text',
    flag: ["The report's text", '--summary, --conclusion <text>', "the auditor's conclusion; this and the texts below take Markdown"] },
  'narrative.recommendations': { label: 'Recommendations', effect: 'text',
    flag: ["The report's text", '--recommendations <text>', 'what should be done'] },
  'narrative.standard': { label: 'Standard applied', effect: 'text',
    flag: ["The report's text", '--standard <text>', 'the law or standard applied'] },
  'narrative.tool': { label: 'Description of the tool', effect: 'text',
    flag: ["The report's text", '--tool-description <text>', 'what the model is, and how it is used'] },
  'narrative.provenance': { label: 'Provenance', effect: 'text',
    flag: ["The report's text", '--provenance <text>', 'where the data came from'] },
  'narrative.independence': { label: 'Independence', effect: 'text',
    flag: ["The report's text", '--independence <text>', "the auditor's statement of independence"] },
  'narrative.limitations': { label: 'Limitations', effect: 'text',
    flag: ["The report's text", '--limitations <text>', "the auditor's own caveats"] },
  'narrative.response': { label: 'Response', effect: 'text',
    flag: ["The report's text", '--response <text>', "the auditee's response"] },
  'narrative.appendices': { label: 'Appendices', effect: 'text',
    flag: ["The report's text", '--appendices <which>', 'none prints the body alone; the attachment stays whole', ['all', 'none']] },
  'narrative.paper': { label: 'Paper', effect: 'text',
    flag: ["The report's text", '--paper <size>', 'A4 by default', ['A4', 'Letter']] },
};

export type Formatted<Value> = Pick<SettingRow<Value>, 'label' | 'format' | 'unset' | 'since'>;

/** The settings of each attribute, whose name takes the place of the underscore. */
export const ATTRIBUTE_PARTS: { [Key in keyof Attribute]-?: Formatted<NonNullable<Attribute[Key]>> } = {
  name: { label: 'Name of _' },
  column: { label: 'Column of _' },
  reference: { label: 'Reference for _', unset: 'the largest group' },
  cuts: { label: 'Bands of _ start at' },
  proxy: {
    label: 'Proxy for _',
    since: 2,
    format: ({ columns, known }) =>
      `${columns.map(({ group, column }) => `${quoted(column)} for ${quoted(group)}`).join(', ')}, with ${known === 'random' ? 'a random sample' : known} known`,
  },
  renames: {
    label: 'Renamed in _',
    format: (renames) => renames.map(({ from, to }) => `${quoted(from)} as ${quoted(to)}`).join(', '),
  },
};

export type Setting = SettingRow<unknown> & { path: string[] };

export const SETTINGS: readonly Setting[] = Object.entries<SettingRow<unknown>>(TABLE).map(([path, row]) => ({
  ...row,
  path: path.split('.'),
}));

/** Undefined where the path leads nowhere, as a score's does in a model with classes. */
export function valueAt(tree: unknown, path: readonly PropertyKey[]): unknown {
  return path.reduce((branch, key) => (branch as Record<PropertyKey, unknown> | null)?.[key], tree);
}

/** Equal for settings that agree in the chosen rows. */
export function fingerprintOf(settings: Settings, chosen: (setting: Setting) => unknown): string {
  return JSON.stringify(SETTINGS.filter(chosen).map(({ path }) => valueAt(settings, path)));
}
