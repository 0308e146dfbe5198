import { isAmountsOnly } from '../../../shared/controls';
import { answeredQuestions } from '../../../shared/presentation/answered-questions';
import { assessedSummary } from '../../../shared/presentation/assessed-summary';
import { plannedAnswerBlocks } from '../../../shared/presentation/assessment';
import { paragraph } from '../../../shared/presentation/blocks';
import { glossaryBlock, type TermKey } from '../../../shared/presentation/glossary';
import { groupSummary, summaryBlocks, type Summary } from '../../../shared/presentation/summary';
import { when } from '../../../shared/presentation/tables';
import type { Evidence, Signer } from '../../../shared/report';
import { calibrationCurveBlocks } from './calibration-curves';
import { classifierDigest, classifierSections, isAssessmentPlanned, reportedAssessment } from './classifier';
import { reportCover } from './cover';
import { dataBlocks } from './data';
import { concernsLabels, labelBlocks } from './labels';
import { limitBlocks } from './limits';
import { methodAndDiagnosticBlocks } from './method';
import { otherChoiceBlocks } from './other-choices';
import { prose, type ReportContent, type ReportSection } from './outline';
import { planBlocks } from './plan';
import { scopeBlocks } from './scope';
import { signerBlocks, verifyingBlocks } from './signature';
import { warningsFor } from './warning-places';

/** What one kind of figure adds to a report. */
interface Measurements {
  body: ReportSection[];
  appendices: ReportSection[];
  terms: TermKey[];
}

const NOTHING: Measurements = { body: [], appendices: [], terms: [] };
const COMMON_TERMS: TermKey[] = ['points', 'interval', 'tolerance'];
const LABEL_TERMS: TermKey[] = ['label', 'prior', 'posterior'];
const GROUP_TERMS: TermKey[] = [
  'gap',
  'reference',
  'within',
  'inconclusive',
  'notEstimable',
  'firm',
  'exploratory',
];
const CLASS_TERMS: TermKey[] = ['confidence', 'calibration', 'ece'];

function classifierMeasurements(evidence: Evidence): Measurements {
  const { settings, assessment } = evidence;
  if (!assessment) return NOTHING;
  const warnings = warningsFor('classifier', evidence);
  const terms = when(assessment.ece !== null, ...CLASS_TERMS);
  if (!isAssessmentPlanned(evidence)) {
    const blocks = [...classifierDigest(assessment, settings), ...warnings];
    return { body: [], appendices: [{ title: 'The model as a classifier (exploratory)', blocks }], terms };
  }
  const asked = {
    title: 'The planned question',
    blocks: [
      ...when(assessment.answer?.margin === null, ...plannedAnswerBlocks(assessment, settings)),
      ...warnings,
    ],
  };
  const { body, appendices } = classifierSections(assessment, settings);
  return { body: [asked, ...body], appendices, terms };
}

function groupMeasurements({ results, settings: { mapping } }: Evidence, summary: Summary): Measurements {
  if (!results?.attributes.length || mapping.kind !== 'binary') return NOTHING;
  const told = summary.findings.map(({ text }) => text);
  const questions = answeredQuestions({ results, mapping }, told);
  return {
    body: questions.map(({ title, body }) => ({ title, blocks: body })),
    appendices: [
      ...questions.map(({ name, details }) => ({ title: `${name} in detail`, blocks: details })),
      { title: 'Calibration curves', blocks: calibrationCurveBlocks(results, mapping) },
    ],
    terms: [
      ...GROUP_TERMS,
      ...when<TermKey>(
        results.attributes.some(({ parts }) => parts.length > 1),
        'intersection',
      ),
      ...when<TermKey>(results.diagnostics !== null, 'crossCheck'),
    ],
  };
}

/** Groups lead wherever they are compared, so that no choice of question keeps a gap off page 1. */
function summaryOf({ results, assessment, settings }: Evidence): Summary {
  const { mapping } = settings;
  if (results && mapping.kind === 'binary' && (results.attributes.length > 0 || !assessment))
    return groupSummary({ results, mapping });
  if (!assessment) throw new Error('The evidence holds no figures.');
  return assessedSummary(assessment, settings);
}

/** The whole text of a report: a function of its attachment and its signer alone. With no signer, a draft. */
export function reportContent(whole: Evidence, signer: Signer | null): ReportContent {
  const evidence = { ...whole, assessment: reportedAssessment(whole) };
  const { narrative } = evidence.settings;
  const summary = summaryOf(evidence);
  const measured = [groupMeasurements(evidence, summary), classifierMeasurements(evidence)];
  const response = prose(narrative.response);
  const body: ReportSection[] = [
    { title: 'What was audited', blocks: scopeBlocks(evidence) },
    ...measured.flatMap((each) => each.body),
    { title: 'Limits', blocks: limitBlocks(evidence, summary.limit) },
    {
      title: 'The auditee’s response',
      blocks: when(
        response.length > 0,
        paragraph('The response is reproduced as the auditor entered it:'),
        ...response,
      ),
    },
    { title: 'Signature', blocks: signerBlocks(signer) },
  ];
  const appendices: ReportSection[] = [
    { title: 'The plan', blocks: planBlocks(evidence) },
    { title: 'Data and exclusions', blocks: dataBlocks(evidence) },
    ...measured.flatMap((each) => each.appendices),
    ...when(
      !isAmountsOnly(evidence.settings.mapping),
      { title: 'How the labels were obtained', blocks: labelBlocks(evidence) },
      { title: 'What would change the findings', blocks: otherChoiceBlocks(evidence) },
    ),
    { title: 'Method and diagnostics', blocks: methodAndDiagnosticBlocks(evidence) },
    { title: 'Verification', blocks: verifyingBlocks(evidence) },
    {
      title: 'Terms used',
      blocks: [
        glossaryBlock([
          ...COMMON_TERMS,
          ...when(concernsLabels(evidence.results), ...LABEL_TERMS),
          ...measured.flatMap(({ terms }) => terms),
        ]),
      ],
    },
  ];
  const sections = [
    ...body,
    ...when(
      narrative.appendices !== 'none',
      ...appendices.map((section) => ({ ...section, appendix: true })),
    ),
  ];
  return {
    cover: reportCover(evidence, summaryBlocks(summary), signer),
    sections: sections.filter(({ blocks }) => blocks.length > 0),
  };
}
