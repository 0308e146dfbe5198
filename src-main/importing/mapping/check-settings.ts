import { createHash } from 'node:crypto';
import type { Warning } from '../../../shared/estimates';
import { quoted } from '../../../shared/presentation/file-text';
import { warn } from '../../../shared/presentation/warnings';
import { columnsOf, type BinaryMapping, type CaseSettings, type Mapping } from '../../../shared/settings';
import {
  columnError,
  resolveColumn,
  settingError,
  useColumn,
  type ColumnSource,
  type ColumnUse,
} from '../columns';
import { twinName } from '../header';

const ROLES: Record<string, string> = {
  id: 'the identifier',
  outcome: 'the true outcome',
  truth: 'the true class',
  score: 'the score',
  challenger: 'the challenger',
  decision: 'the decision',
  predicted: 'the predicted class',
  confidence: 'the confidence',
  attributes: 'a group',
  frequency: 'the frequency',
  weight: 'the sampling weight',
  person: 'the person',
};

const AGAINST_ITSELF = 'The model would be checked against itself, and would seem never to be wrong.';
const SPLIT_BY_OUTCOME = 'Each group would have a single outcome, so no error rate could be compared.';

/** Pairs of roles that one column cannot have, with the reason. The second is the one to change. */
const CLASHES: [string, string, string][] = [
  ['outcome', 'score', AGAINST_ITSELF],
  ['outcome', 'challenger', AGAINST_ITSELF],
  ['outcome', 'decision', AGAINST_ITSELF],
  ['truth', 'predicted', AGAINST_ITSELF],
  ['truth', 'confidence', AGAINST_ITSELF],
  ['outcome', 'attributes', SPLIT_BY_OUTCOME],
  ['truth', 'attributes', SPLIT_BY_OUTCOME],
  ['decision', 'attributes', 'Each group would have a single decision, so no rate could be compared.'],
  ['id', 'attributes', 'Every case would be a group of its own.'],
  ['frequency', 'weight', 'Each row would be multiplied twice.'],
  ['attributes', 'person', 'Only one row of each group would be kept.'],
  ['id', 'score', 'An identifier says nothing about a case.'],
  ['predicted', 'confidence', 'The confidence is the probability that the model gave to that class.'],
];

/** Stops the mistakes that can be seen without reading a row, and returns the columns in use. */
export function checkSettings(source: ColumnSource, settings: CaseSettings): ColumnUse[] {
  const { mapping, attributes } = settings;
  const chosen = [
    ...Object.entries(mappedColumns(mapping)),
    ...(mapping.kind === 'binary' ? (mapping.otherOutcomes ?? []) : []).map(
      ({ outcome }) =>
        ['outcome', outcome && resolveColumn(source, outcome.column, 'otherOutcomes')] as const,
    ),
    ...(['frequency', 'weight', 'person'] as const).map((setting) => [setting, mapping[setting]] as const),
    ...attributes.flatMap(columnsOf).map((column) => ['attributes', column] as const),
  ];
  const uses = chosen.flatMap(([setting, name]) => (name ? [useColumn(source, name, setting)] : []));
  for (const [first, second, reason] of CLASHES) {
    const taken = uses.filter(({ setting }) => setting === first).map(({ column }) => column);
    const clash = uses.find(({ setting, column }) => setting === second && taken.includes(column));
    if (clash) {
      throw columnError(
        clash,
        `is chosen both as ${ROLES[first]} and as ${ROLES[second]}. ${reason} Choose another column for one of them.`,
      );
    }
  }
  if (mapping.kind === 'binary') checkRule(mapping);
  checkAttributeNames(settings);
  return uses;
}

function mappedColumns(mapping: Mapping): Record<string, string | null | undefined> {
  const { id } = mapping;
  if (mapping.kind === 'binary') {
    const { score, challenger, decision, outcome } = mapping;
    return {
      id,
      score: score?.column,
      challenger: challenger?.column,
      decision: decision?.column,
      outcome: outcome?.column,
    };
  }
  const { prediction, truth } = mapping;
  if (prediction.form === 'probabilities') return { id, truth };
  return { id, truth, predicted: prediction.predicted, confidence: prediction.confidence };
}

function checkRule({ score, decision, amounts = [] }: BinaryMapping): void {
  if (!score && !decision && amounts.length === 0)
    throw settingError('score', "Choose the column with the model's score, or the one with its decisions.");
  if (score?.scale !== 'probability') return;
  if (score.bands.length > 0)
    throw settingError('scale', 'Bands are not probabilities. Set the scale to points.');
  if (score.threshold < 0 || score.threshold > 1) {
    throw settingError(
      'threshold',
      `The threshold ${score.threshold} is not a probability. Give one from 0 to 1, such as 0.5 for 50%, or set the scale to points.`,
    );
  }
}

function checkAttributeNames({ attributes, intersections }: CaseSettings): void {
  const names = attributes.map(({ name }) => name);
  const repeated = names.find((name, index) => names.indexOf(name) < index);
  if (repeated)
    throw settingError(
      'attributes',
      `The attribute ${quoted(repeated)} is given twice. Remove or rename one.`,
    );
  const seen = new Set<string>();
  for (const parts of intersections) {
    const unknown = parts.find((part) => !names.includes(part));
    if (unknown !== undefined) {
      throw settingError(
        'intersections',
        `An intersection uses ${quoted(unknown)}, which is not one of the attributes. Add it as an attribute, or remove the intersection.`,
      );
    }
    const key = JSON.stringify(parts.toSorted());
    if (new Set(parts).size < parts.length || seen.has(key)) {
      throw settingError(
        'intersections',
        `The intersection ${quoted(parts.join(' × '))} repeats an attribute or another intersection. Remove it.`,
      );
    }
    seen.add(key);
  }
}

/** A header that the file repeats means its first column. That is worth saying only where the twins differ. */
export function twinWarnings({ source, column }: ColumnUse): Warning[] {
  const warnings: Warning[] = [];
  for (let copy = 2; source.columns.includes(twinName(column, copy)); copy++) {
    const twin = twinName(column, copy);
    if (digestOf(source, column) !== digestOf(source, twin))
      warnings.push(warn('twinColumns', { column, twin }));
  }
  return warnings;
}

function digestOf(source: ColumnSource, column: string): string {
  const hash = createHash('sha256');
  for (const block of source.blocks(column)) hash.update(JSON.stringify(block));
  return hash.digest('hex');
}
