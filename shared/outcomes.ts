import type { Estimate, Verdict } from './estimates';
import type { PlannedFigure } from './figures';
import type { Mapping, Settings } from './settings';

/** The name of one of `mapping.otherOutcomes`. The main outcome has none. */
export type OutcomeName = string | undefined;

export function outcomeNames(mapping: Mapping): OutcomeName[] {
  const others = mapping.kind === 'binary' ? (mapping.otherOutcomes ?? []) : [];
  return [undefined, ...others.map(({ name }) => name)];
}

/** The mapping of an audit that had only this outcome. */
export function mappingFor<Own extends Mapping>(mapping: Own, of: OutcomeName): Own {
  const other = mapping.kind === 'binary' && mapping.otherOutcomes?.find(({ name }) => name === of);
  if (!other) return mapping;
  const { outcome, event = `have the outcome “${other.name}”` } = other;
  return { ...mapping, outcome, event, otherOutcomes: undefined };
}

export function settingsFor(settings: Settings, of: OutcomeName): Settings {
  const { mapping, plan } = settings;
  const other = mapping.kind === 'binary' && mapping.otherOutcomes?.find(({ name }) => name === of);
  if (!other) return settings;
  return {
    ...settings,
    mapping: mappingFor(mapping, of),
    plan: { ...plan, outcomeDefinition: other.definition ?? '' },
  };
}

/** The analysed cases that started in one month, quarter or year. */
export interface Cohort {
  name: string;
  rows: number;
  labelled: number;
  events: number;
  /** Among the known outcomes. Null where there are none. */
  rate: Estimate | null;
}

/** Between the label that stood when a case was drawn, and the second reader's. No later correction moves it. */
export interface Agreement {
  /** Those to which both readers gave an outcome. */
  cases: number;
  agreed: number;
  /** Cohen's. Null where both readers gave every case one and the same outcome. */
  kappa: Estimate | null;
  /** The share of all labels on which the two would differ. */
  disagreement: Estimate;
  /** Disagreements on which somebody has since ruled. */
  adjudicated: number;
  /** Drawn for the second reader, and still open or skipped. */
  unread: number;
}

/** How much error in the labels a planned verdict can bear. */
export interface ErrorMargin {
  attribute: string;
  group: string;
  figure: PlannedFigure;
  verdict: Verdict;
  /** The least share of wrong labels that could undo it. Null if none could. */
  tippingShare: number | null;
}

/** The headings of a request list, beside one for each other outcome. */
export const LIST_COLUMNS = { id: 'id', instruction: 'what to write', outcome: 'outcome' };

/** Stands in a request list for an outcome that is known already. */
export const NOT_NEEDED = 'not needed';

/** The step of the exclusions that a follow-up window adds. */
export const UNFINISHED = 'Follow-up had not ended';

/** The labels against which the narrowing of the intervals is shown. */
export const FIRST_LABELS = 10;
