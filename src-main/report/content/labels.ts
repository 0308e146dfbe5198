import { concernsOutcomes } from '../../../shared/figures';
import { countOf, formatCount, listOf } from '../../../shared/format';
import { revealingColumns } from '../../../shared/presentation/blinding';
import { paragraph, type Block } from '../../../shared/presentation/blocks';
import { tallyBlocks } from '../../../shared/presentation/label-tally';
import { when } from '../../../shared/presentation/tables';
import { quoted, STRATEGY_NAMES } from '../../../shared/presentation/terms';
import type { Evidence } from '../../../shared/report';
import type { Results } from '../../../shared/results';
import type { Settings } from '../../../shared/settings';

const COLUMNS_LISTED = 20;

function choiceSentences({ settings: { labelling }, tally }: Evidence): string[] {
  if (tally.chosen === 0) return ['Each case was drawn at random from those not yet labelled.'];
  if (labelling.question.task !== 'fairness') {
    return [
      `The strategy (${STRATEGY_NAMES[labelling.strategy]}) chose the kind of case expected to do most to answer the planned question, and a case of that kind was drawn at random.`,
      'The labelled cases are therefore not a random sample of all the cases, and plain rates over them can mislead.',
    ];
  }
  return [
    'Cases were split by group and by side of the threshold. Each label went to the part where one more outcome was expected to',
    'do most to settle the planned gaps, or to a part that had too few, and the case was drawn at random from one band of that part’s scores, taking the bands in proportion. The labels counted as random were',
    'drawn from the whole pool instead. Plain rates over chosen labels are biased, so the estimates allow for the choice.',
  ];
}

function blindingSentences(settings: Settings): string[] {
  const visible = settings.labelling.visibleColumns.map(quoted);
  const revealing = revealingColumns(settings).map(quoted);
  return [
    `Under the current settings a labeller is shown only ${listOf(['the case’s identifier', ...visible], COLUMNS_LISTED)}.`,
    revealing.length === 0
      ? 'The columns for the prediction and the groups are withheld.'
      : `Labelling is not blind, since the prediction or the group can be seen in ${listOf(revealing, COLUMNS_LISTED)}.`,
  ];
}

/** A classifier's assessment has no `results`, and always rests on labels. */
export function concernsLabels(results: Results | null): boolean {
  return !results || concernsOutcomes(results);
}

export function labelBlocks(evidence: Evidence): Block[] {
  const { tally, settings } = evidence;
  if (!concernsLabels(evidence.results)) return [];
  const collected = tally.random + tally.chosen;
  return [
    ...when(
      collected > 0,
      paragraph(
        'The software picked the cases to label; no person did. Each pick entered the trail before its outcome was recorded, and',
        'asking again returns the same open cases, so a sample cannot be drawn afresh within the project.',
        `This gave ${countOf(collected, 'label')}, against a budget of ${formatCount(settings.plan.labelBudget)}.`,
      ),
      paragraph(...choiceSentences(evidence)),
      paragraph(...blindingSentences(settings)),
    ),
    // Where every case was answered, the tables by group would be all zeros.
    ...tallyBlocks(tally, 'public').filter(
      ({ type }) => type !== 'table' || tally.notFound + tally.skipped + tally.open > 0,
    ),
  ];
}
