import type { Assessment } from '../assessment';
import type { Estimate } from '../estimates';
import {
  formatCount,
  formatInterval,
  formatLevel,
  formatPercent,
  formatProbability,
  formatSize,
  formatValue,
  type Unit,
} from '../format';
import { answerSentence, type AnswerSettings } from './answer';
import { sentences, type Headline } from './blocks';
import type { Chart } from './charts/chart';
import { graveDoubts, seriousDoubts } from './main-limit';
import { slicingsOf, worstFirst, type Slicing } from './slices';
import type { Summary } from './summary';
import { when } from './tables';
import { questionText, quoted } from './terms';
import { coverageSentence, scopeSentence } from './verdict-summary';

const MOST_FINDINGS = 5;
const SLICES_CHARTED = 5;

function withInterval(estimate: Estimate, unit: Unit, level: number, after = ''): string {
  const interval =
    estimate.lower === estimate.upper
      ? 'exact for these cases'
      : `${formatLevel(level)} interval ${formatInterval(estimate, unit)}`;
  return `${formatValue(estimate.mean, unit)}${after} (${interval})`;
}

function weakest({ level, accuracy, tolerance }: Assessment, slicing: Slicing): Headline[] {
  const ranked = worstFirst(slicing, 'accuracy');
  if (ranked.length < 2) return [];
  const [{ name, rank, estimate }] = ranked.sort((a, b) => (b.rank?.pWorst ?? 0) - (a.rank?.pWorst ?? 0));
  const chance = rank?.pWorst ?? 0;
  const named = `${quoted(name)}, at ${withInterval(estimate, 'percent', level)}`;
  const isClear = chance >= level;
  const claim = isClear
    ? `The model is least accurate for ${named}`
    : `It is not clear where the model is least accurate. The likeliest is ${named}`;
  return [
    {
      standing: estimate.upper < accuracy.mean - tolerance ? 'adverse' : isClear ? 'different' : 'open',
      label: 'Least accurate',
      subject: `By ${slicing.title}`,
      text: `${claim}. The chance that it is least accurate there is ${formatProbability(chance)}.`,
    },
  ];
}

/** Which way the confidence errs over all, which the calibration error does not say. */
function directionSentence({ accuracy, reliability, rows }: Assessment): string {
  const confidence = reliability.reduce((sum, bin) => sum + bin.rows * (bin.confidence ?? 0), 0) / rows;
  if (confidence >= accuracy.lower && confidence <= accuracy.upper) return '';
  const direction = confidence > accuracy.upper ? 'overconfident' : 'underconfident';
  return `On the whole it is ${direction}: its mean confidence is ${formatPercent(confidence)}.`;
}

/** How good the model is over all cases. */
export function overallFindings(assessment: Assessment): Headline[] {
  const { level, accuracy, ece, eceNoiseFloor, expectedCost, customCosts } = assessment;
  const overall = (label: string, text: string): Headline => ({
    standing: 'different',
    label,
    subject: 'All cases',
    text,
  });
  const calibration =
    ece &&
    sentences(
      `Its confidence and its accuracy are on average ${withInterval(ece, 'size', level, ' points apart')}.`,
      directionSentence(assessment),
      (eceNoiseFloor ?? 0) > ece.mean / 4 &&
        `With these labels, chance alone would give about ${formatSize(eceNoiseFloor)}.`,
    );
  return [
    overall('Accuracy', `The model is right in ${withInterval(accuracy, 'percent', level, ' of cases')}.`),
    ...(calibration ? [overall('Calibration', calibration)] : []),
    ...when(
      customCosts,
      overall('Cost', `Its predictions cost ${withInterval(expectedCost, 'number', level, ' a case')}.`),
    ),
  ];
}

function weakestChart({ level, accuracy }: Assessment, slicing: Slicing): Chart {
  const ranked = worstFirst(slicing, 'accuracy');
  const part =
    ranked.length > SLICES_CHARTED ? `: the lowest ${SLICES_CHARTED} of ${formatCount(ranked.length)}` : '';
  return {
    form: 'intervals',
    compact: true,
    title: `Accuracy by ${slicing.title}${part}`,
    caption: `Each line is a ${formatLevel(level)} interval, and the upright line is the figure for all cases.`,
    rowLabel: slicing.rowLabel,
    axis: { label: 'Accuracy', unit: 'percent' },
    level,
    line: accuracy.mean,
    rows: ranked.slice(0, SLICES_CHARTED).map(({ name, estimate }) => ({ label: name, estimate })),
  };
}

/** The summary of an audit that is about the classifier itself, and not about gaps between groups. */
export function assessedSummary(assessment: Assessment, settings: AnswerSettings): Summary {
  const { labelled, rows, answer, accuracy, level, warnings } = assessment;
  const doubts = graveDoubts(warnings);
  const basis = coverageSentence(assessment);
  if (labelled === 0) {
    const limit =
      'Without labels there are no findings: any figure only repeats the prior, and is not evidence about the model.';
    return { doubts, findings: [], basis, chart: null, affected: null, otherSide: null, limit };
  }
  const slicings = slicingsOf(assessment, settings.mapping);
  const by = answer && 'by' in answer.question ? answer.question.by : null;
  const asked = slicings.find((each) => each.by === by) ?? slicings[0];
  // That estimates are precise enough is no finding.
  const isTold = answer && (answer.margin === null || !answer.settled);
  const answered: Headline | null | false = isTold && {
    standing: answer.settled ? 'different' : 'open',
    label: answer.settled ? 'Answered' : 'Not settled',
    subject: 'The planned question',
    text: `${questionText(answer.question, settings.mapping)} ${answerSentence(answer, settings)}`,
  };
  // The answer to the question has said the same.
  const unasked = slicings.filter((each) => each !== asked || answer?.question.task !== 'least-accurate');
  const overall = overallFindings(assessment);
  const particular = [
    ...(answered ? [answered] : []),
    ...unasked.flatMap((each) => weakest(assessment, each)),
  ];
  const ranked = worstFirst(asked, 'accuracy');
  const [best] = ranked.toSorted((a, b) => b.estimate.lower - a.estimate.lower);
  return {
    doubts,
    findings: [...particular.slice(0, MOST_FINDINGS - overall.length), ...overall],
    basis: sentences(basis, scopeSentence(assessment)),
    chart: ranked.length > 1 ? weakestChart(assessment, asked) : null,
    affected: `${labelled < rows ? 'About ' : ''}${formatCount((1 - accuracy.mean) * rows)} of the ${formatCount(rows)} predictions are wrong.`,
    otherSide:
      ranked.length > 1
        ? `By ${asked.title}, the best evidence of accuracy is for ${quoted(best.name)}, at ${withInterval(best.estimate, 'percent', level)}.`
        : null,
    limit:
      seriousDoubts(warnings).at(0)?.message ??
      'The labels are taken as true, and the figures do not extend to other cases, periods or versions of the model.',
  };
}
