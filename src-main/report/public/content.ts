import type { WarningCode } from '../../../shared/estimates';
import { ESTIMATORS } from '../../../shared/estimators';
import {
  countOf,
  formatCount,
  formatDate,
  formatExact,
  formatLevel,
  formatTolerance,
} from '../../../shared/format';
import { facts, headed, list, paragraph, tableBlock, type Block } from '../../../shared/presentation/blocks';
import { glossaryBlock } from '../../../shared/presentation/glossary';
import { isGrave, undercuts } from '../../../shared/presentation/main-limit';
import { countColumn, NOT_APPLICABLE, tableOf, textColumn, when } from '../../../shared/presentation/tables';
import { quoted, SCOPE_NAMES, type Wording } from '../../../shared/presentation/terms';
import type { PublicChoices, PublicEvidence } from '../../../shared/public-copy';
import type { Signer } from '../../../shared/report';
import { reportCover } from '../content/cover';
import { prose, type ReportBlock, type ReportContent } from '../content/outline';
import { signerBlocks, verifyingBlocks } from '../content/signature';
import { asTold } from './comparisons';
import { attributeBlocks, findingBlocks } from './figure-blocks';

/** A warning's own text has counts in it. These are the ones that a reader of the figures most needs. */
const DOUBTS: Partial<Record<WarningCode, string>> = {
  'score-direction': 'The score may have been read in the wrong direction.',
  'one-sided-labels':
    'Outcomes are known on only one side of the decision, so some error rates cannot be estimated.',
  'supplied-labels-not-random': 'The outcomes that came with the file are not a random sample of its cases.',
  'lost-rows':
    'Many people of some groups were left out of the analysis, and a disparity could lie among them.',
  'uneven-tiers':
    'The verdicts on rates are for the audited cut only. At another tier’s cut, groups differ beyond the tolerance.',
  'lax-tolerance': 'The tolerance for an amount is very wide for its values.',
  'cross-check-disagrees': 'Some estimates disagree with a plain count of the known outcomes.',
  'few-labels': 'Some figures rest on few known outcomes.',
  'stopped-early': 'Fewer outcomes were looked up than the plan called for.',
  'immature-outcomes': 'Some cases may not have been followed for long enough to show their outcome.',
  'label-error': 'A second reader disagreed with enough of the labels to change a verdict.',
  'unanswered-cases': 'Some outcomes that were asked for were never obtained.',
  'not-found-differs': 'Records went missing more often in some groups than in others.',
  'suspect-codes': 'Some values that were read as numbers may be codes.',
  sampler: 'The computation did not pass its own checks, so the intervals may be unreliable.',
};

function choiceTexts(choices: PublicChoices, wording: Wording | null): [string, string][] {
  const {
    threshold,
    tolerance,
    ratioTolerance,
    level,
    method,
    scope,
    primaryFigures,
    attributes,
    strata,
    controls,
  } = choices;
  return [
    ['Groups compared by', attributes.join('; ')],
    ...when<[string, string]>(
      wording !== null,
      ['Planned figures', primaryFigures.map((figure) => wording && asTold(figure, wording).name).join('; ')],
      ['Threshold', threshold === null ? '' : formatExact(threshold)],
      ['Strata', strata.join('; ')],
      ['Controls', controls.join('; ')],
      ['Tolerance', `${formatTolerance(tolerance)}, and a ratio of ${formatExact(ratioTolerance)}`],
      ['Estimator', ESTIMATORS[method].name],
    ),
    ['Intervals', `${formatLevel(level)}. ${SCOPE_NAMES[scope]}`],
    ['Rules that exclude cases', formatCount(choices.exclusions)],
  ];
}

function scopeBlocks({ settings, plan, source }: PublicEvidence): ReportBlock[] {
  const { mapping, narrative } = settings;
  const [now, first] = [settings.choices, plan.fixed?.choices ?? settings.choices].map((choices) =>
    choiceTexts(choices, mapping),
  );
  const definition = settings.plan.outcomeDefinition.trim();
  const amended = plan.amendments.map(
    ({ at, afterLabelling }) => `${formatDate(at)}${afterLabelling ? ', after labelling began' : ''}`,
  );
  return [
    paragraph(
      `The cases come from the file ${quoted(source.fileName)}.`,
      definition !== '' && `The outcome is defined as ${quoted(definition.replace(/\.$/, ''))}.`,
      plan.fixed
        ? `The plan was fixed on ${formatDate(plan.fixed.at)}.`
        : 'No plan was fixed in advance, so the settings may have been chosen with the results in view.',
      amended.length > 0 &&
        `It was amended on ${amended.join('; ')}. The full report gives each change and its reason.`,
    ),
    facts([
      ...now.map(([label, value], index): [string, string] | false => {
        const was = first[index][1];
        return value === was
          ? value !== '' && [label, value]
          : [label, `${value || 'None'} (first planned: ${was || 'none'})`];
      }),
      ['The file’s SHA-256', source.sha256],
    ]),
    ...headed('The tool', prose(narrative.tool)),
    ...headed('The standard applied', prose(narrative.standard)),
    ...headed('Where the data came from', prose(narrative.provenance)),
    ...headed('Statement of independence', prose(narrative.independence)),
  ];
}

function leftOutBlocks({ population: { leftOut, hasOthers }, publicCopy }: PublicEvidence): Block[] {
  const table = tableOf('Cases left out of the audit', leftOut, [
    textColumn('Reason', ({ reason }) => reason),
    textColumn('Rule', ({ rule }) =>
      rule ? `${rule.column} ${rule.test.replace('-', ' ')} ${rule.value}` : NOT_APPLICABLE,
    ),
    countColumn('Cases', ({ rows }) => rows),
  ]);
  return [
    ...when(leftOut.length > 0, tableBlock(table)),
    ...when(
      hasOthers,
      paragraph(
        `A rule or fault that took fewer than ${publicCopy.minCell} cases is withheld, and there is at least one.`,
      ),
    ),
  ];
}

function withheldBlocks({ publicCopy: { minCell } }: PublicEvidence): Block[] {
  return list([
    `A group of fewer than ${minCell} is withheld, with its name. A group’s rates are withheld where fewer than ${minCell} of its cases had either decision, or any one pairing of prediction and known outcome. Its tiers are withheld unless each has that many of both outcomes.`,
    'So is a larger group, or the total, where subtraction would otherwise reveal such a count.',
    'Figures that pool strata, controls, scores or amounts are rounded, and marked “about”.',
    'Everything else is only in the full report: tables by stratum, period or score, curves, overrides, other models and outcomes, and the trials of other settings.',
  ]);
}

function limitBlocks({ warnings, settings }: PublicEvidence): ReportBlock[] {
  const others = warnings.filter(({ code }) => !DOUBTS[code]).length;
  return [
    ...list([
      ...warnings.map(({ code }) => DOUBTS[code] ?? false),
      others > 0 && `The full report has warnings of ${countOf(others, 'other kind')}.`,
      'The report draws no legal conclusion, and no figure shows a cause or an intent. The tolerance is the auditor’s choice.',
      'The figures describe the file as it was received, and take its recorded outcomes as true.',
    ]),
    ...headed('Limitations stated by the auditor', prose(settings.narrative.limitations)),
  ];
}

/** The text of a public copy, which sees nothing but its attachment. */
export function publicContent(evidence: PublicEvidence, signer: Signer | null): ReportContent {
  const { settings, results, publicCopy, warnings } = evidence;
  // With one of these no figure can be relied on, so it is read before them, as in the full report.
  const [grave, undercutting] = [isGrave, undercuts].map((test) =>
    warnings.filter(test).flatMap(({ code }) => DOUBTS[code] ?? []),
  );
  const cover = reportCover(evidence, findingBlocks(evidence, undercutting), signer);
  const notice = `This is a public copy. Counts under ${publicCopy.minCell} are withheld, with the figures that would give them back. The auditor’s full report has them.`;
  const sections = [
    { title: 'What was audited', blocks: [...scopeBlocks(evidence), ...leftOutBlocks(evidence)] },
    { title: 'What this copy withholds', blocks: withheldBlocks(evidence) },
    ...results.attributes.map((attribute) => ({
      title: `By ${attribute.name}`,
      blocks: attributeBlocks(attribute, evidence),
    })),
    { title: 'Limits', blocks: limitBlocks(evidence) },
    { title: 'The auditee’s response', blocks: prose(settings.narrative.response) },
    { title: 'Signature', blocks: [...signerBlocks(signer), ...verifyingBlocks(evidence)] },
    {
      title: 'Terms used',
      blocks: [glossaryBlock(['points', 'interval', 'tolerance', 'gap', 'within', 'inconclusive', 'firm'])],
    },
  ];
  return {
    cover: {
      ...cover,
      notices: [notice, ...cover.notices, ...grave],
      stamps: ['PUBLIC COPY', ...cover.stamps],
    },
    sections: sections.filter(({ blocks }) => blocks.length > 0),
  };
}
