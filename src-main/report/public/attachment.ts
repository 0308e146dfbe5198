import { EvenhandError } from '../../../shared/errors';
import type { PublicChoices, PublicEvidence } from '../../../shared/public-copy';
import type { Evidence } from '../../../shared/report';
import { FOUR_FIFTHS, type Settings } from '../../../shared/settings';
import { clearGroups, type Clearance } from '../../engines/disclosure/clearance';
import type { Sample } from '../../engines/input';
import {
  assessedAttributes,
  COARSE,
  comparedAttributes,
  countGaps,
  countPlannedGaps,
  FINE,
  rounded,
} from './allowed-figures';

const TEXTS = [
  'organisation',
  'title',
  'summary',
  'recommendations',
  'standard',
  'tool',
  'provenance',
  'independence',
  'limitations',
  'response',
  'paper',
] as const;

function pick<Whole, Key extends keyof Whole>(whole: Whole, ...keys: readonly Key[]): Pick<Whole, Key> {
  return Object.fromEntries(keys.map((key) => [key, whole[key]])) as Pick<Whole, Key>;
}

function choicesOf({ mapping, analysis, plan, attributes, exclusions }: Settings): PublicChoices {
  const binary = mapping.kind === 'binary' ? mapping : null;
  return {
    ...pick(analysis, 'method', 'scope', 'tolerance', 'level'),
    ratioTolerance: analysis.ratioTolerance ?? FOUR_FIFTHS,
    primaryFigures: plan.primaryFigures,
    threshold: binary?.score?.threshold ?? null,
    attributes: attributes.map(({ name }) => name),
    proxied: attributes.filter(({ proxy }) => proxy).map(({ name }) => name),
    strata: (binary?.within ?? []).map(({ column }) => column),
    controls: (binary?.controls ?? []).map(({ column }) => column),
    exclusions: exclusions.length,
  };
}

function publicSettings(settings: Settings): PublicEvidence['settings'] {
  const { mapping } = settings;
  return {
    mapping:
      mapping.kind === 'binary'
        ? {
            ...pick(mapping, 'auditKind', 'event', 'favourable'),
            decision: mapping.decision && pick(mapping.decision, 'column', 'positive'),
          }
        : null,
    plan: pick(settings.plan, 'system', 'period', 'outcomeDefinition'),
    choices: choicesOf(settings),
    narrative: pick(settings.narrative, ...TEXTS),
  };
}

/** A rule that took few rows is about those people, in its reason as much as in its value. */
function leftOut({ population, settings }: Evidence, minCell: number): PublicEvidence['population'] {
  const { mapping, exclusions } = settings;
  const steps = population.waterfall.filter(({ kind }) => kind === 'excluded' || kind === 'unusable');
  const ruled = steps.filter(({ kind }) => kind === 'excluded');
  return {
    leftOut: steps
      .filter(({ rows }) => rows >= minCell)
      .map((step) => {
        // The auditor's rules come first, and then any that other settings imply.
        const rule = step.kind === 'excluded' ? exclusions.at(ruled.indexOf(step)) : undefined;
        if (rule && [mapping.id, mapping.person].includes(rule.column))
          return { rows: step.rows, reason: 'A rule on identifiers', rule: null };
        return {
          rows: step.rows,
          reason: step.label,
          rule: rule ? pick(rule, 'column', 'test', 'value') : null,
        };
      }),
    hasOthers: steps.some(({ rows }) => rows > 0 && rows < minCell),
  };
}

function publicResults(evidence: Evidence, clearance: Clearance, minCell: number): PublicEvidence['results'] {
  const { results, assessment, population, settings } = evidence;
  const rows = population.analysed;
  const labelled = (results ?? assessment)?.labelled ?? 0;
  const attributes = results
    ? comparedAttributes(results, { clearance, minCell })
    : assessment
      ? assessedAttributes(assessment, clearance)
      : [];
  const planned = settings.plan.primaryFigures;
  const hasTotal = clearance.everyone('size');
  const hasFew = [labelled, rows - labelled].some((count) => count > 0 && count < minCell);
  return {
    rows: hasTotal ? rows : null,
    labelled: hasTotal && !hasFew ? labelled : null,
    overall: clearance.everyone('outcomes')
      ? { accuracy: rounded(assessment?.accuracy, FINE), auc: rounded(results?.overall?.auc, COARSE) }
      : {},
    attributes,
    withheldGaps: results ? countPlannedGaps(results) - countGaps(attributes, planned) : 0,
  };
}

/** Edition 1's figures differ between machines, and what is left of them here could not be reconciled in verifying. */
export function requirePublishable(
  { edition, population }: Pick<Evidence, 'edition' | 'population'>,
  minCell: number,
): void {
  if (edition < 2) {
    throw new EvenhandError(
      'bad-request',
      'A public copy needs edition 2, and this project is in edition 1. Move it in the Plan step, or with "evenhand amend --edition 2".',
    );
  }
  if (population.analysed < minCell) {
    throw new EvenhandError(
      'bad-request',
      `The audit has fewer than ${minCell} cases in all, so a public copy could show nothing. Choose a lower minimum.`,
      { setting: 'minCell' },
    );
  }
}

/** All of a report that may be published, given the counts that it was computed from. */
export function publicAttachment(evidence: Evidence, sample: Sample, minCell: number): PublicEvidence {
  const { plan, source, population, warnings } = evidence;
  const shown = leftOut(evidence, minCell);
  const results = publicResults(evidence, clearGroups(sample, minCell), minCell);
  // The rows read would give back what the small rules took. With a frequency they are not a count of people.
  const hasRead = results.rows !== null && !shown.hasOthers && source.rows === population.read;
  return {
    format: 2,
    publicCopy: { minCell },
    ...pick(evidence, 'software', 'edition', 'createdAt', 'projectId', 'synthetic'),
    head: pick(evidence.head, 'entry', 'hash'),
    source: { ...pick(source, 'fileName', 'sha256'), rows: hasRead ? source.rows : null },
    settings: publicSettings(evidence.settings),
    plan: {
      fixed: plan.fixed && { at: plan.fixed.at, choices: choicesOf(plan.fixed.settings) },
      amendments: plan.amendments.map(({ at, labels }) => ({ at, afterLabelling: labels > 0 })),
    },
    population: shown,
    warnings: [...new Set(warnings.map(({ code }) => code))].map((code) => ({ code })),
    results,
  };
}
