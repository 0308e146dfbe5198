import { isProbabilityColumn } from '../../../shared/codes';
import { isAmountsOnly } from '../../../shared/controls';
import type { Side } from '../../../shared/figures';
import {
  UNNAMED_EVENT,
  type BinaryMapping,
  type ClassMapping,
  type Mapping,
  type ScoreColumn,
} from '../../../shared/settings';
import type { ColumnProfile, Suggestion } from '../../../shared/source';

type CellReading = Pick<
  Mapping,
  'auditKind' | 'id' | 'missing' | 'missingIn' | 'decimalMark' | 'frequency' | 'weight' | 'person' | 'keep'
>;

export interface BinaryDraft extends Omit<BinaryMapping, keyof CellReading | 'kind' | 'favourable'> {
  favourable: Side | null;
}

export interface ClassDraft {
  form: ClassMapping['prediction']['form'];
  predicted: string | null;
  confidence: string | null;
  prefix: string;
  /** Used where there is no prefix. */
  columns: string[];
  truth: string | null;
  extraClasses: string[];
}

/** Holds both kinds of mapping, so that looking at the other kind loses nothing. */
export interface MappingDraft extends CellReading {
  kind: Mapping['kind'];
  binary: BinaryDraft;
  classes: ClassDraft;
}

/** Sentences put their own “will” or “to” before it, and people often type one too. */
export function eventOf({ event }: BinaryDraft): string {
  return (
    event
      .trim()
      .replace(/^(will|to)\s+/i, '')
      .replace(/\.$/, '') || UNNAMED_EVENT
  );
}

export function hasOnlyAmounts({ score, decision, amounts }: BinaryDraft): boolean {
  return !score && !decision && amounts !== undefined;
}

function withoutReading<Own extends CellReading>(mapping: Own): Omit<Own, keyof CellReading> {
  const {
    auditKind: _kind,
    id: _id,
    missing: _missing,
    missingIn: _codes,
    decimalMark: _mark,
    frequency: _frequency,
    weight: _weight,
    person: _person,
    keep: _keep,
    ...own
  } = mapping;
  return own;
}

function binaryDraft(mapping: Mapping | Suggestion['mapping']): BinaryDraft {
  if (mapping.kind !== 'binary') {
    return { score: null, decision: null, outcome: null, favourable: null, observable: 'all', event: '' };
  }
  const { kind: _, event, ...own } = withoutReading(mapping);
  const favourable = 'favourable' in mapping && !isAmountsOnly(mapping) ? mapping.favourable : null;
  return { ...own, favourable, event: event === UNNAMED_EVENT ? '' : event };
}

function classDraft(mapping: Mapping | Suggestion['mapping']): ClassDraft {
  const blank: ClassDraft = {
    form: 'top-class',
    predicted: null,
    confidence: null,
    prefix: '',
    columns: [],
    truth: null,
    extraClasses: [],
  };
  if (mapping.kind !== 'classes') return blank;
  return { ...blank, ...mapping.prediction, truth: mapping.truth, extraClasses: mapping.extraClasses ?? [] };
}

export function toDraft(mapping: Mapping | Suggestion['mapping']): MappingDraft {
  const { kind, auditKind, id, missing, missingIn, decimalMark, frequency, weight, person, keep } = mapping;
  return {
    kind,
    auditKind,
    id,
    missing,
    missingIn,
    decimalMark,
    frequency,
    weight,
    person,
    keep,
    binary: binaryDraft(mapping),
    classes: classDraft(mapping),
  };
}

function isUnfinished({ followUp, otherOutcomes = [] }: BinaryDraft): boolean {
  return followUp?.asOf === '' || otherOutcomes.some(({ name }) => name.trim() === '');
}

/** Null while the predictions cannot be found. Until a side is called favourable, it serves only for counting. */
export function toMapping({ kind, binary, classes, ...reading }: MappingDraft): Mapping | null {
  if (kind === 'binary') {
    if (isUnfinished(binary)) return null;
    if (!binary.score && !binary.decision && !binary.amounts) return null;
    return {
      kind,
      ...reading,
      ...binary,
      favourable: binary.favourable ?? 'positive',
      event: eventOf(binary),
    };
  }
  const { form, predicted, confidence, prefix, columns, truth, extraClasses } = classes;
  const rest = { truth, ...(extraClasses.length > 0 && { extraClasses }) };
  if (form === 'probabilities') {
    const prediction = { form, prefix, ...(prefix === '' && { columns }) };
    return prefix === '' && columns.length < 2 ? null : { kind, ...reading, prediction, ...rest };
  }
  if (predicted === null) return null;
  return { kind, ...reading, prediction: { form, predicted, confidence: confidence ?? '' }, ...rest };
}

export function problemWithMapping(draft: MappingDraft): string | null {
  if (draft.kind === 'binary' && isUnfinished(draft.binary))
    return 'Give the day on which the data was drawn, and a name to each further outcome.';
  if (!toMapping(draft)) {
    if (draft.kind === 'binary') return 'Choose a score column, a decision column or both.';
    return draft.classes.form === 'top-class'
      ? 'Choose the predicted class.'
      : 'Say how the probability columns’ names begin, or tick them.';
  }
  return draft.kind === 'binary' && draft.binary.favourable === null && !hasOnlyAmounts(draft.binary)
    ? 'Say which prediction is favourable.'
    : null;
}

/** A starting point, in the middle of the scale, for the auditor to replace with the institution's cut. */
export function middleThreshold(
  { scale, bands }: Pick<ScoreColumn, 'scale' | 'bands'>,
  profile?: ColumnProfile,
): number {
  if (bands.length > 0) return Math.min(bands.length, Math.floor(bands.length / 2) + 1);
  if (scale === 'probability') return 0.5;
  return Math.round(((profile?.least ?? 0) + (profile?.greatest ?? 0)) / 2);
}

/** What each column that the mapping reads is read as. */
export function columnRoles(mapping: Mapping, columns: readonly string[]): Map<string, string> {
  const roles = new Map<string, string>();
  const add = (column: string | null | undefined, role: string): void => {
    if (column) roles.set(column, role);
  };
  add(mapping.id, 'Identifier');
  if (mapping.kind === 'binary') {
    add(mapping.challenger?.column, 'Challenger');
    add(mapping.score?.column, 'Score');
    add(mapping.decision?.column, 'Decision');
    for (const { outcome } of [mapping, ...(mapping.otherOutcomes ?? [])]) add(outcome?.column, 'Outcome');
    add(mapping.followUp?.started, 'Start date');
    for (const { column } of mapping.amounts ?? []) add(column, 'Amount');
    return roles;
  }
  const { prediction } = mapping;
  if (prediction.form === 'top-class') {
    add(prediction.predicted, 'Prediction');
    add(prediction.confidence, 'Confidence');
  } else {
    for (const column of columns) if (isProbabilityColumn(mapping, column)) add(column, 'Probability');
  }
  add(mapping.truth, 'True class');
  return roles;
}
