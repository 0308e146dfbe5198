import { suspectedCodes, withColumnCodes } from '../../../shared/codes';
import type { Warning } from '../../../shared/estimates';
import type { Results } from '../../../shared/results';
import type { BinaryMapping, Settings } from '../../../shared/settings';
import type { Screen } from '../../state';

/** A change of settings that answers a warning, or the screen on which to answer it. */
export type Remedy = { label: string } & ({ change: Partial<Settings> } | { screen: Screen });

function directionRemedies(mapping: BinaryMapping): Remedy[] {
  const check: Remedy = { label: 'Check the columns', screen: 'import' };
  // With recorded decisions too, it may be either column that runs backwards.
  if (!mapping.score || mapping.decision) return [check];
  const score = { ...mapping.score, reversed: !mapping.score.reversed };
  return [{ label: 'Reverse the score', change: { mapping: { ...mapping, score } } }, check];
}

/** The side with nearly all the labels is the one on which outcomes can be seen. */
function observedSide({ attributes, favourable }: Results): 'favourable' | 'unfavourable' {
  const groups = attributes.at(0)?.groups ?? [];
  const lead = groups.reduce((sum, { counts }) => sum + counts.tp + counts.fp - counts.tn - counts.fn, 0);
  return lead > 0 === (favourable === 'positive') ? 'favourable' : 'unfavourable';
}

function oneSidedRemedies(mapping: BinaryMapping, { labelling }: Settings, results: Results): Remedy[] {
  if (mapping.observable !== 'all') return [];
  const observable = observedSide(results);
  const other: Remedy = labelling.askBothSides
    ? { label: 'Label the other side', screen: 'label' }
    : {
        label: 'They can be seen: ask for them',
        change: { labelling: { ...labelling, askBothSides: true } },
      };
  return [
    { label: 'They can never be seen: record that', change: { mapping: { ...mapping, observable } } },
    other,
  ];
}

export function remediesFor(warning: Warning, settings: Settings, results?: Results): Remedy[] {
  const { mapping, analysis } = settings;
  // A change that suits another outcome could spoil the main one.
  if ('outcome' in warning.parameters) return [{ label: 'Check the outcome', screen: 'import' }];
  switch (warning.code) {
    case 'suspect-codes':
      return [
        {
          label: 'Treat them as missing',
          change: { mapping: withColumnCodes(mapping, suspectedCodes(warning)) },
        },
      ];
    case 'score-direction':
      return mapping.kind === 'binary' ? directionRemedies(mapping) : [];
    case 'one-sided-labels':
      return mapping.kind === 'binary' && results ? oneSidedRemedies(mapping, settings, results) : [];
    case 'published-method':
      return [{ label: 'Use the robust estimator', change: { analysis: { ...analysis, method: 'robust' } } }];
    case 'few-labels':
    case 'stopped-early':
      return [{ label: 'Go to Label', screen: 'label' }];
    case 'immature-outcomes':
    case 'dates-after-draw':
      return [{ label: 'Set the follow-up', screen: 'import' }];
    case 'count-column': {
      const { column } = warning.parameters as { column: string };
      return [
        { label: 'Count each row that many times', change: { mapping: { ...mapping, frequency: column } } },
      ];
    }
    case 'known-not-random':
    case 'small-groups':
      return [{ label: 'Review the groups', screen: 'groups' }];
    case 'broken-trail':
      return [{ label: 'Open the trail', screen: 'trail' }];
    default:
      return [];
  }
}
