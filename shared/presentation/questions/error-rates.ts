import { fractionOf, needsOutcomes, OUTCOME_FIGURES, type Figure, type Side } from '../../figures';
import { tableBlock } from '../blocks';
import { estimateOf, findingsOf, type Finding, type Subject } from '../compared-gaps';
import { countsTable, figureBlocks } from '../figure-tables';
import { gapSentence } from '../gap-sentence';
import { FIGURE_NAMES } from '../terms';
import { effectOf, severityOf, type Statement, type Topic } from './topic';

/** A rate of unfavourable predictions among people alike in their outcome harms a group where it is higher. */
function worseSide(figure: Figure, favourable: Side): 'higher' | 'lower' | null {
  if (figure === 'accuracy') return 'lower';
  if (!['tpr', 'fpr', 'fnr', 'tnr'].includes(figure)) return null;
  const countsPositives = fractionOf(figure, favourable).hits[0].endsWith('p');
  return countsPositives === (favourable === 'positive') ? 'lower' : 'higher';
}

function statementOf({ results, mapping }: Subject, finding: Finding): Statement {
  const { figure, group, gap } = finding;
  const about = { figure: FIGURE_NAMES[figure], group, verdict: gap.verdict };
  const estimate = estimateOf(gap);
  if (!estimate || gap.verdict === 'not-estimable')
    return {
      ...about,
      effect: 'neither',
      severity: 0,
      affected: null,
      sentence: 'reason' in gap ? gap.reason : '',
    };
  return {
    ...about,
    firm: gap.firm,
    effect: effectOf(gap, worseSide(figure, mapping.favourable)),
    severity: severityOf(gap, results.tolerance),
    affected: null,
    sentence: gapSentence(finding, estimate, results, mapping),
  };
}

function planned({ results }: Subject): Figure[] {
  return OUTCOME_FIGURES.filter((figure) => results.primaryFigures.filter(needsOutcomes).includes(figure));
}

export const ERROR_RATES: Topic = {
  question: 'errors',
  statements: (subject) =>
    findingsOf(subject.attribute, planned(subject)).map((finding) => statementOf(subject, finding)),
  body: (subject) => planned(subject).flatMap((figure) => figureBlocks(subject, figure)),
  details: ({ attribute, mapping }) => [tableBlock(countsTable(attribute, mapping))],
};
