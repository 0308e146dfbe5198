import type { Attribute, Mapping, Settings } from '../../../shared/settings';
import {
  conditionText,
  figureInSentence,
  METHOD_NAMES,
  questionText,
  SCOPE_NAMES,
  STRATEGY_NAMES,
} from './terms';
import { formatLevel, formatTolerance, quoted } from './wording';

const listed = (items: readonly string[]): string => items.join(', ') || 'none';

function columnWithValue(source: { column: string; positive: string | null } | null): string {
  if (!source) return 'none';
  return quoted(source.column) + (source.positive === null ? '' : ` = ${quoted(source.positive)}`);
}

function mappingTerms(mapping: Mapping): Record<string, string> {
  const reading = {
    'Identifier column': mapping.id === null ? 'row number' : quoted(mapping.id),
    'Codes for missing': listed(mapping.missing.map(quoted)),
    'Decimal mark': mapping.decimalMark,
  };
  if (mapping.kind === 'classes') {
    const { prediction, truth, extraClasses = [] } = mapping;
    return {
      ...reading,
      'Prediction columns':
        prediction.form === 'top-class'
          ? `${quoted(prediction.predicted)} with ${quoted(prediction.confidence)}`
          : `those starting ${quoted(prediction.prefix)}`,
      'True class column': truth === null ? 'none' : quoted(truth),
      'Further classes': listed(extraClasses.map(quoted)),
    };
  }
  const { score } = mapping;
  return {
    ...reading,
    ...(score && {
      'Score column': quoted(score.column),
      'Kind of score': score.bands.length > 0 ? `bands ${score.bands.map(quoted).join(' < ')}` : score.scale,
      Threshold: score.bands[score.threshold - 1] ?? String(score.threshold),
      Direction: `${score.reversed ? 'low' : 'high'} scores mean the event`,
    }),
    'Decision column': columnWithValue(mapping.decision),
    'Outcome column': columnWithValue(mapping.outcome),
    Event: quoted(mapping.event),
    'Favourable prediction': mapping.favourable,
    'Outcomes can be seen for':
      mapping.observable === 'all' ? 'all cases' : `${mapping.observable} predictions only`,
  };
}

function attributeTerms({ name, column, reference, renames, cuts }: Attribute): [string, string][] {
  return [
    [`Column of ${quoted(name)}`, quoted(column)],
    [`Reference for ${quoted(name)}`, reference === null ? 'the largest group' : quoted(reference)],
    [`Bands of ${quoted(name)} start at`, listed(cuts.map(String))],
    [`Renamed in ${quoted(name)}`, listed(renames.map(({ from, to }) => `${quoted(from)} as ${quoted(to)}`))],
  ];
}

/**
 * Every setting that can bear on a finding, by name. The auditor's free text cannot. An attribute that `other` lacks is
 * one change, not one for each of its parts.
 */
function termsOf(settings: Settings, other: Settings): Map<string, string> {
  const { mapping, attributes, intersections, exclusions, plan, analysis, assessment, labelling } = settings;
  const terms = {
    ...mappingTerms(mapping),
    'Groups compared by': listed(attributes.map(({ name }) => quoted(name))),
    ...Object.fromEntries(
      attributes
        .filter(({ name }) => other.attributes.some((kept) => kept.name === name))
        .flatMap(attributeTerms),
    ),
    Intersections: listed(intersections.map((parts) => parts.join(' × '))),
    Exclusions: listed(exclusions.map((exclusion) => `${conditionText(exclusion)} (${exclusion.reason})`)),
    'System audited': quoted(plan.system),
    Period: quoted(plan.period),
    'Definition of the outcome': quoted(plan.outcomeDefinition),
    'Primary figures': listed(plan.primaryFigures.map(figureInSentence)),
    'Label budget': plan.labelBudget,
    Estimator: quoted(METHOD_NAMES[analysis.method]),
    Scope: quoted(SCOPE_NAMES[analysis.scope]),
    Tolerance: formatTolerance(analysis.tolerance),
    Level: formatLevel(analysis.level),
    'Prior scale': analysis.priorScale,
    Seed: analysis.seed,
    'Confidence bins': assessment.bins,
    'Prior of the assessment': `${assessment.prior}, strength ${assessment.strength}`,
    'Columns shown to the labeller': listed(labelling.visibleColumns.map(quoted)),
    'Question for labelling': quoted(questionText(labelling.question, mapping)),
    'Labelling strategy': quoted(STRATEGY_NAMES[labelling.strategy]),
    'Ask for cases on both sides': labelling.askBothSides ? 'yes' : 'no',
  };
  return new Map(Object.entries(terms).map(([name, value]) => [name, String(value)]));
}

export function describeChanges(before: Settings, after: Settings): string[] {
  const [was, is] = [termsOf(before, after), termsOf(after, before)];
  const changes = [...new Set([...was.keys(), ...is.keys()])].flatMap((name) => {
    const [from, to] = [was.get(name) ?? 'none', is.get(name) ?? 'none'];
    return from === to ? [] : [`${name}: from ${from} to ${to}`];
  });
  // A cost matrix can hold a million numbers.
  const costsChanged = JSON.stringify(before.assessment.costs) !== JSON.stringify(after.assessment.costs);
  return costsChanged ? [...changes, 'Cost matrix: changed'] : changes;
}
