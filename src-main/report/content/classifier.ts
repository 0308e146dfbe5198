import type { Assessment } from '../../../shared/assessment';
import {
  overallCalibrationBlocks,
  sliceCalibrationBlocks,
} from '../../../shared/presentation/assessed-calibration';
import { costBasis, costBlocks } from '../../../shared/presentation/assessed-mistakes';
import { overallFindings } from '../../../shared/presentation/assessed-summary';
import { assessmentSections } from '../../../shared/presentation/assessment';
import { headed, list, paragraph, type Block, type Section } from '../../../shared/presentation/blocks';
import { hasUnseenSide } from '../../../shared/presentation/compared-gaps';
import { slicingsOf, type Slicing } from '../../../shared/presentation/slices';
import { shortened, when } from '../../../shared/presentation/tables';
import { EVIDENCE_FILE, type Evidence } from '../../../shared/report';
import type { Settings } from '../../../shared/settings';

const LONGEST_TABLE = 30;
const ROWS_KEPT = 20;
const LABELS_FOR_AN_ERROR = 100;

/** Otherwise the audit is about gaps between groups, and the assessment is exploratory. */
export function isAssessmentPlanned({ results, settings }: Evidence): boolean {
  return !results || results.attributes.length === 0 || settings.labelling.question.task !== 'fairness';
}

/**
 * An unplanned assessment is printed only for what the audit of gaps lacks: calibration error and cost. Where only one
 * side has outcomes it is left out, since figures for that side alone would be mistaken for the model's.
 */
export function reportedAssessment(evidence: Evidence): Assessment | null {
  const { assessment, results } = evidence;
  if (!assessment || !results || isAssessmentPlanned(evidence)) return assessment;
  return !hasUnseenSide(results) && (assessment.ece !== null || assessment.customCosts) ? assessment : null;
}

/** An assessment's tables run worst first, so the head of a long one is the part that matters. */
function head(block: Block): Block {
  return shortened(
    block,
    LONGEST_TABLE,
    ROWS_KEPT,
    `The figures for all are in the attached file ${EVIDENCE_FILE}.`,
  );
}

/** Without the findings and the method, which have their own places. The body has a topic's first chart and table. */
export function classifierSections(
  assessment: Assessment,
  settings: Settings,
): Record<'body' | 'appendices', Section[]> {
  const sections = assessment.labelled === 0 ? [] : assessmentSections(assessment, settings).slice(1, -1);
  // Page 1 draws the head of this chart, and the table beside it has every figure.
  const isOnPageOne = (block: Block): boolean => block.type === 'chart' && sections[0].blocks.includes(block);
  const leads = (block: Block, _: number, all: readonly Block[]): boolean =>
    block === all.find(({ type }) => type === block.type) && block.type !== 'heading' && !isOnPageOne(block);
  return {
    body: sections.map(({ title, blocks }) => ({ title, blocks: blocks.filter(leads).map(head) })),
    appendices: sections.map(({ title, blocks }) => ({
      title: `${title} in detail`,
      blocks: blocks.filter((...each) => !leads(...each)).map(head),
    })),
  };
}

function wellLabelled(slicing: Slicing): Slicing {
  return { ...slicing, slices: slicing.slices.filter(({ labelled }) => labelled >= LABELS_FOR_AN_ERROR) };
}

/** For an audit of gaps, whose own sections have accuracy and confusion already: only what they lack. */
export function classifierDigest(assessment: Assessment, settings: Settings): Block[] {
  const slicings = slicingsOf(assessment, settings.mapping);
  const isPlain = (by: string | null): boolean => settings.attributes.some(({ name }) => name === by);
  const withoutCurves = (blocks: Block[]): Block[] =>
    blocks
      .filter(
        (block) => block.type === 'table' || (block.type === 'chart' && block.chart.form === 'intervals'),
      )
      .map(head);
  return [
    ...list(overallFindings(assessment).map(({ text }) => text)),
    ...headed(
      'Calibration error',
      when(
        assessment.ece !== null,
        ...overallCalibrationBlocks(assessment),
        ...withoutCurves(
          slicings
            .filter(({ by }) => isPlain(by))
            .map(wellLabelled)
            .filter(({ slices }) => slices.length > 1)
            .flatMap((each) => sliceCalibrationBlocks(assessment, each)),
        ),
        ...when(
          slicings.some((each) => isPlain(each.by) && wellLabelled(each).slices.length < each.slices.length),
          paragraph(
            `Groups with fewer than ${LABELS_FOR_AN_ERROR} labels are not compared, since their calibration error would be mostly chance.`,
          ),
        ),
      ),
    ),
    ...headed(
      'Expected cost',
      when(
        assessment.customCosts,
        costBasis(assessment),
        ...withoutCurves(slicings.flatMap((each) => costBlocks(assessment, each))),
      ),
    ),
  ];
}
