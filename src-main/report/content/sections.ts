import type { Assessment } from '../../../shared/assessment';
import { countOf } from '../../../shared/format';
import { assessmentFindingBlocks } from '../../../shared/presentation/assessment';
import {
  freeText,
  headed,
  note,
  paragraph,
  type Block,
  type Section,
} from '../../../shared/presentation/blocks';
import { glossaryBlock, type TermKey } from '../../../shared/presentation/glossary';

import { when } from '../../../shared/presentation/tables';
import { summaryBlocks } from '../../../shared/presentation/verdict-summary';
import type { Evidence } from '../../../shared/report';
import { classifierDigest, classifierSections, isAssessmentPlanned, reportedAssessment } from './classifier';
import { SYNTHETIC_NOTICE } from './cover';
import { dataBlocks } from './data';
import { calibrationCurveBlocks, decisionBlocks, errorRateBlocks } from './group-figures';
import { labelBlocks } from './labels';
import { limitBlocks } from './limits';
import { methodAndDiagnosticBlocks } from './method';
import { otherChoiceBlocks } from './other-choices';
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
  'favourableRate',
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
  const warnings = warningsFor('classifier', evidence);
  const terms = when(assessment.ece !== null, ...CLASS_TERMS);
  if (isAssessmentPlanned(evidence)) {
    const findings = [...assessmentFindingBlocks(assessment, settings), ...warnings];
    return { findings, details: classifierSections(assessment, settings), terms };
  }
  const blocks = [...classifierDigest(assessment, settings), ...warnings];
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
    terms: [
      ...GROUP_TERMS,
      ...when<TermKey>(
        results.attributes.some(({ parts }) => parts.length > 1),
        'intersection',
      ),
      ...when<TermKey>(results.diagnostics !== null, 'crossCheck'),
      ...classifier.terms,
    ],
  };
}

/** Whatever casts doubt on the findings is read before them. */
function openingBlocks(evidence: Evidence, findings: readonly Block[]): Block[] {
  const { results, plan, settings, synthetic } = evidence;
  const amended = `The plan has ${countOf(plan.amendments.length, 'amendment')}, listed under “Scope and plan”.`;
  return [
    ...when(synthetic, note('info', SYNTHETIC_NOTICE)),
    ...(results ? summaryBlocks(results) : []),
    ...warningsFor('findings', evidence),
    ...when(plan.amendments.length > 0, note('info', amended)),
    ...findings,
    ...headed('The auditor’s summary', freeText(settings.narrative.summary)),
  ];
}

function responseBlocks(response: string): Block[] {
  const text = freeText(response);
  return when(text.length > 0, paragraph('The response is reproduced as the auditor entered it:'), ...text);
}

/** The whole text of a report, as the PDF prints it and the app previews it. `signer` says who signs, once that is known. */
export function reportSections(whole: Evidence, signer: readonly Block[] = []): Section[] {
  const evidence = { ...whole, assessment: reportedAssessment(whole) };
  const { settings } = evidence;
  const { findings, details, terms } = measurementsOf(evidence);
  const sections: Section[] = [
    { title: 'Findings', blocks: openingBlocks(evidence, findings) },
    { title: 'Scope and plan', blocks: planBlocks(evidence) },
    { title: 'Data and exclusions', blocks: dataBlocks(evidence) },
    ...details,
    { title: 'How the labels were obtained', blocks: labelBlocks(evidence) },
    { title: 'What would change the findings', blocks: otherChoiceBlocks(evidence) },
    { title: 'Method and diagnostics', blocks: methodAndDiagnosticBlocks(evidence) },
    { title: 'Limits', blocks: limitBlocks(evidence) },
    { title: 'The auditee’s response', blocks: responseBlocks(settings.narrative.response) },
    { title: 'Signature and verification', blocks: [...signer, ...verifyingBlocks(evidence)] },
    { title: 'Terms used', blocks: [glossaryBlock([...COMMON_TERMS, ...terms])] },
  ];
  return sections.filter(({ blocks }) => blocks.length > 0);
}
