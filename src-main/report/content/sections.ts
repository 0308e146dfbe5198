import type { Assessment } from '../../../shared/assessment';
import { countOf } from '../../../shared/format';
import { assessmentFindingBlocks } from '../../../shared/presentation/assessment';
import { note, paragraph, tableBlock, type Block, type Section } from '../../../shared/presentation/blocks';
import { glossaryTable, type TermKey } from '../../../shared/presentation/glossary';
import { sensitivityBlocks } from '../../../shared/presentation/sensitivity';
import { when } from '../../../shared/presentation/tables';
import type { Evidence } from '../../../shared/report';
import { classifierDigest, classifierSections, isAssessmentPlanned, reportedAssessment } from './classifier';
import { SYNTHETIC_NOTICE } from './cover';
import { dataBlocks } from './data';
import { calibrationCurveBlocks, decisionBlocks, errorRateBlocks } from './group-figures';
import { labelBlocks } from './labels';
import { limitBlocks } from './limits';
import { methodAndDiagnosticBlocks } from './method';
import { freeText, headed } from './narrative';
import { overviewBlocks } from './overview';
import { planBlocks } from './plan';
import { verifyingBlocks } from './signature';
import { warningsFor } from './warning-places';

/** The parts of a report that depend on the kind of model. */
interface Measurements {
  findings: Block[];
  details: Section[];
  terms: TermKey[];
}

const COMMON_TERMS: TermKey[] = ['label', 'points', 'interval', 'tolerance', 'prior', 'posterior'];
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

function classifierMeasurements(assessment: Assessment, evidence: Evidence): Measurements {
  const { settings } = evidence;
  const findings = [...assessmentFindingBlocks(assessment, settings), ...warningsFor('classifier', evidence)];
  const terms = when(assessment.ece !== null, ...CLASS_TERMS);
  if (isAssessmentPlanned(evidence))
    return { findings, details: classifierSections(assessment, settings), terms };
  const blocks = [...findings, ...classifierDigest(assessment, settings)];
  return { findings: [], details: [{ title: 'The model as a classifier (exploratory)', blocks }], terms };
}

function measurementsOf(evidence: Evidence): Measurements {
  const { results, assessment } = evidence;
  const { mapping } = evidence.settings;
  const classifier = assessment
    ? classifierMeasurements(assessment, evidence)
    : { findings: [], details: [], terms: [] };
  if (!results || mapping.kind !== 'binary') return classifier;
  return {
    findings: [
      ...overviewBlocks(results, mapping),
      ...headed('The model as a classifier', classifier.findings),
    ],
    details: [
      { title: 'Decisions', blocks: decisionBlocks(results, mapping) },
      { title: 'Error rates', blocks: errorRateBlocks(results, mapping) },
      { title: 'Calibration', blocks: calibrationCurveBlocks(results, mapping) },
      ...classifier.details,
    ],
    terms: [...GROUP_TERMS, ...classifier.terms],
  };
}

function openingBlocks(evidence: Evidence, findings: readonly Block[]): Block[] {
  const { amendments } = evidence.plan;
  return [
    ...when(evidence.synthetic, note('info', SYNTHETIC_NOTICE)),
    ...findings,
    ...headed('To be read with the findings', [
      ...warningsFor('findings', evidence),
      ...when(
        amendments.length > 0,
        note(
          'info',
          `The plan has ${countOf(amendments.length, 'amendment')}, listed under “Scope and plan”.`,
        ),
      ),
    ]),
    ...headed('The auditor’s summary', freeText(evidence.settings.narrative.summary)),
  ];
}

function responseBlocks(response: string): Block[] {
  const text = freeText(response);
  return when(text.length > 0, paragraph('The response is reproduced as the auditor entered it:'), ...text);
}

/** The whole text of a report, as the PDF prints it and the app previews it. `signer` says who signs, once that is known. */
export function reportSections(whole: Evidence, signer: readonly Block[] = []): Section[] {
  const evidence = { ...whole, assessment: reportedAssessment(whole) };
  const { results, sensitivity, settings } = evidence;
  const { findings, details, terms } = measurementsOf(evidence);
  const sections: Section[] = [
    { title: 'Findings', blocks: openingBlocks(evidence, findings) },
    { title: 'Scope and plan', blocks: planBlocks(evidence) },
    { title: 'Data and exclusions', blocks: dataBlocks(evidence) },
    ...details,
    { title: 'How the labels were obtained', blocks: labelBlocks(evidence) },
    {
      title: 'What would change the findings',
      blocks: results && sensitivity ? sensitivityBlocks(sensitivity, results) : [],
    },
    { title: 'Method and diagnostics', blocks: methodAndDiagnosticBlocks(evidence) },
    { title: 'Limits', blocks: limitBlocks(evidence) },
    { title: 'The auditee’s response', blocks: responseBlocks(settings.narrative.response) },
    { title: 'Signature and verification', blocks: [...signer, ...verifyingBlocks(evidence)] },
    { title: 'Terms used', blocks: [tableBlock(glossaryTable([...COMMON_TERMS, ...terms]))] },
  ];
  return sections.filter(({ blocks }) => blocks.length > 0);
}
