import { countOf } from '../../../shared/format';
import { assessmentFindingBlocks } from '../../../shared/presentation/assessment';
import { note, paragraph, tableBlock, type Block, type Section } from '../../../shared/presentation/blocks';
import { glossaryTable, type TermKey } from '../../../shared/presentation/glossary';
import { sensitivityBlocks } from '../../../shared/presentation/sensitivity';
import { when } from '../../../shared/presentation/tables';
import type { Evidence } from '../../../shared/report';
import { classifierDigest, classifierSections } from './classifier';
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

function measurementsOf({ results, assessment, settings }: Evidence): Measurements {
  const { mapping, labelling } = settings;
  const isAssessmentPlanned = assessment !== null && (!results || labelling.question.task !== 'fairness');
  const planned: Measurements = isAssessmentPlanned
    ? {
        findings: assessmentFindingBlocks(assessment, settings),
        details: classifierSections(assessment, settings),
        terms: CLASS_TERMS,
      }
    : { findings: [], details: [], terms: [] };
  if (!results || mapping.kind !== 'binary') return planned;
  const digest = assessment && !isAssessmentPlanned ? classifierDigest(assessment, settings) : [];
  return {
    findings: [...overviewBlocks(results, mapping), ...headed('The model as a classifier', planned.findings)],
    details: [
      { title: 'Decisions', blocks: decisionBlocks(results, mapping) },
      { title: 'Error rates', blocks: errorRateBlocks(results, mapping) },
      { title: 'Calibration', blocks: calibrationCurveBlocks(results, mapping) },
      { title: 'The model as a classifier (exploratory)', blocks: digest },
      ...planned.details,
    ],
    terms: [...GROUP_TERMS, ...(assessment?.ece ? CLASS_TERMS : [])],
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
export function reportSections(evidence: Evidence, signer: readonly Block[] = []): Section[] {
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
