import { ESTIMATORS } from '../estimators';
import { countOf, formatCount, formatExact, listOf } from '../format';
import type { Alternative, FindingSensitivity, Sensitivity } from '../sensitivity';
import type { Method } from '../settings';
import { thresholdName, type Tiered } from '../tiers';
import { paragraph, tableBlock, type Block, type Optional, type Table } from './blocks';
import { NOT_APPLICABLE, tableOf, textColumn, when } from './tables';
import { figureName, quoted, VERDICT_NAMES, type Wording } from './terms';

/** Longer names are counted instead, or one cell would be as tall as several rows. */
const LETTERS_IN_CELL = 32;

/** Gaps first, then those within the tolerance, then the inconclusive; and of each, the surest first. */
export function testedFindings({ findings }: Sensitivity): FindingSensitivity[] {
  const doubt = ({ gap, verdict }: FindingSensitivity): number => {
    if (!gap) return Infinity;
    return (gap.upper - gap.lower) / (verdict === 'gap' ? Math.abs(gap.mean) : 1);
  };
  return ['gap', 'within', 'inconclusive'].flatMap((verdict) =>
    findings.filter((finding) => finding.verdict === verdict).sort((a, b) => doubt(a) - doubt(b)),
  );
}

/** What a finding turns into, or null where it stands. */
function changeOf(finding: FindingSensitivity, { flips, verdict, gap }: Alternative<unknown>): string | null {
  if (!flips) return null;
  const isOpposite = finding.verdict === 'gap' && verdict === 'gap';
  if (isOpposite) return 'Opposite gap';
  if (verdict === 'gap' && gap) return gap.mean < 0 ? 'Gap (lower)' : 'Gap (higher)';
  return VERDICT_NAMES[verdict];
}

/** One line for each thing that the finding turns into, with the choices under which it does. */
function changeLines<Choice>(
  finding: FindingSensitivity,
  alternatives: readonly Alternative<Choice>[],
  describe: (choices: Choice[]) => string,
): string[] {
  const changes = alternatives.map((alternative) => changeOf(finding, alternative));
  return [...new Set(changes.filter((change) => change !== null))].map((change) => {
    const choices = alternatives.filter((_, index) => changes[index] === change).map(({ choice }) => choice);
    return `${change} ${describe(choices)}`;
  });
}

/** Three or more neighbours among the thresholds tried are given as one span: "2 to 4 and 9". */
function thresholdSpans(tried: readonly number[], chosen: readonly number[], mapping: Tiered): string {
  const spans: number[][] = [];
  for (const threshold of chosen) {
    const last = spans.at(-1);
    if (last && last.at(-1) === tried[tried.indexOf(threshold) - 1]) last.push(threshold);
    else spans.push([threshold]);
  }
  return listOf(
    spans
      .map((span) => span.map((threshold) => thresholdName(threshold, mapping)))
      .flatMap((span) => (span.length > 2 ? [`${span[0]} to ${span[span.length - 1]}`] : span)),
  );
}

function methodNames(methods: readonly Method[]): string {
  return listOf(methods.map((method) => ESTIMATORS[method].name.toLowerCase()));
}

function assumptionChanges(finding: FindingSensitivity): string[] {
  return [
    ...changeLines(finding, finding.methods, (methods) => `with ${methodNames(methods)}`),
    ...changeLines(
      finding,
      finding.priorScales,
      (scales) => `at prior scale ${listOf(scales.map(formatExact))}`,
    ),
  ];
}

function choicesOf<Choice>(alternatives: readonly Alternative<Choice>[]): Choice[] {
  return alternatives.map(({ choice }) => choice);
}

interface Trial {
  label: string;
  tried: (finding: FindingSensitivity) => number;
  changes: (finding: FindingSensitivity, mapping: Tiered) => string[];
}

const TRIALS: Trial[] = [
  {
    label: 'Other estimators and priors',
    tried: ({ methods, priorScales }) => methods.length + priorScales.length,
    changes: assumptionChanges,
  },
  {
    label: 'Other thresholds',
    // The audit's own is among them.
    tried: ({ thresholds }) => Math.max(0, thresholds.length - 1),
    changes: (finding, mapping) =>
      changeLines(
        finding,
        finding.thresholds,
        (chosen) => `at ${thresholdSpans(choicesOf(finding.thresholds), chosen, mapping)}`,
      ),
  },
  {
    label: 'Other references',
    tried: ({ references }) => references.length,
    changes: (finding) =>
      changeLines(finding, finding.references, (names) =>
        names.join('').length <= LETTERS_IN_CELL
          ? `against ${listOf(names.map(quoted))}`
          : `against ${formatCount(names.length)} of the ${formatCount(finding.references.length)} tried`,
      ),
  },
];

function summaryTable(
  attribute: string,
  findings: readonly FindingSensitivity[],
  mapping: Tiered & Wording,
): Table {
  const trials = TRIALS.filter(({ tried }) => findings.some((finding) => tried(finding) > 0));
  return tableOf(
    `What would change each finding by ${attribute}`,
    findings,
    [
      textColumn('Group', ({ group }) => group),
      textColumn(
        'Finding',
        ({ figure, verdict }) => `${figureName(figure, mapping)}: ${VERDICT_NAMES[verdict].toLowerCase()}`,
      ),
      trials.map(({ label, tried, changes }) =>
        textColumn(label, (finding) =>
          tried(finding) === 0 ? NOT_APPLICABLE : changes(finding, mapping).join(';\n') || 'No change',
        ),
      ),
    ],
    'Each entry says what the verdict would become, and under which choices. A dash means that there was none to try.',
  );
}

function steadinessSentences(findings: readonly FindingSensitivity[]): Optional<string>[] {
  const decided = findings.filter((finding) => finding.verdict !== 'inconclusive');
  if (decided.length === 0) return ['No primary finding has reached a verdict.'];
  const modelled = decided.filter(({ methods, priorScales }) => methods.length + priorScales.length > 0);
  if (modelled.length === 0) return ['No verdict rests on an estimated outcome or on a model of the scores.'];
  const steady = modelled.filter((finding) => assumptionChanges(finding).length === 0).length;
  const holding =
    modelled.length === 1
      ? `It ${steady === 1 ? 'holds' : 'does not hold'}`
      : `Of these, ${steady === 0 ? 'none holds' : countOf(steady, 'holds', 'hold')}`;
  return [
    `${countOf(modelled.length, 'verdict rests', 'verdicts rest')} partly on outcomes that were estimated, not looked up.`,
    `${holding} under every estimator and prior scale that was tried.`,
    modelled.some(({ methods }) =>
      methods.some(({ choice, flips }) => flips && ESTIMATORS[choice].fillsIn === 'nothing'),
    ) && 'The counts estimator ignores the unlabelled cases, so it often has too little to reach a verdict.',
  ];
}

/** "No change" means little unless the reader knows what was tried. */
function triedSentence(findings: readonly FindingSensitivity[], mapping: Tiered): string {
  const everyChoice = <Choice>(of: (finding: FindingSensitivity) => Alternative<Choice>[]): Choice[] => [
    ...new Set(findings.flatMap((finding) => choicesOf(of(finding)))),
  ];
  const thresholds = everyChoice((finding) => finding.thresholds);
  const methods = everyChoice((finding) => finding.methods);
  const scales = everyChoice((finding) => finding.priorScales);
  const tried = [
    thresholds.length > 1 &&
      `the thresholds ${listOf(thresholds.map((each) => thresholdName(each, mapping)))}`,
    findings.some(({ references }) => references.length > 0) && 'the largest other groups as the reference',
    methods.length > 0 && `the estimators ${methodNames(methods)}`,
    scales.length > 0 && `the prior scales ${listOf(scales.map(formatExact))}`,
  ].filter(Boolean);
  return tried.length === 0
    ? ''
    : `Each planned gap in a rate was worked out again with one choice changed at a time: ${tried.join('; ')}.`;
}

/** Past `mostRows` findings, an attribute's table leaves out the inconclusive ones, and counts them. */
function attributeBlocks(
  attribute: string,
  findings: readonly FindingSensitivity[],
  mostRows: number,
  mapping: Tiered & Wording,
): Block[] {
  const omitted =
    findings.length > mostRows ? findings.filter(({ verdict }) => verdict === 'inconclusive') : [];
  const shown = findings.filter((finding) => !omitted.includes(finding));
  const changing = omitted.filter((finding) =>
    TRIALS.some(({ changes }) => changes(finding, mapping).length > 0),
  );
  return [
    ...when(shown.length > 0, tableBlock(summaryTable(attribute, shown, mapping))),
    ...when(
      omitted.length > 0,
      paragraph(
        `Not listed: ${countOf(omitted.length, 'inconclusive finding')} by ${attribute}, of which`,
        `${formatCount(changing.length)} would change under at least one choice.`,
      ),
    ),
  ];
}

export function sensitivitySummaryBlocks(
  sensitivity: Sensitivity,
  mostRows: number,
  mapping: Tiered & Wording,
): Block[] {
  const { untested, findings } = sensitivity;
  if (!untested) return testedBlocks(sensitivity, mostRows, mapping);
  return [
    paragraph(
      `Findings by ${listOf(untested)} are not tested here. Their groups are proxied, and the readings of the proxy show what would change them.`,
    ),
    ...(findings.length > 0 ? testedBlocks(sensitivity, mostRows, mapping) : []),
  ];
}

function testedBlocks(sensitivity: Sensitivity, mostRows: number, mapping: Tiered & Wording): Block[] {
  const findings = testedFindings(sensitivity);
  if (findings.length === 0) return [paragraph('No primary finding is estimable, so there is none to test.')];
  const tried = triedSentence(findings, mapping);
  if (tried === '')
    return [
      paragraph(...steadinessSentences(findings), 'There was no other threshold or reference group to try.'),
    ];
  const attributes = [...new Set(sensitivity.findings.map((finding) => finding.attribute))];
  return [
    paragraph(...steadinessSentences(findings)),
    paragraph(
      tried,
      findings.some(({ thresholds, references }) => thresholds.length > 1 || references.length > 0) &&
        'Another threshold or reference group asks a different question, so a change there does not make a finding wrong.',
    ),
    ...attributes.flatMap((attribute) =>
      attributeBlocks(
        attribute,
        findings.filter((finding) => finding.attribute === attribute),
        mostRows,
        mapping,
      ),
    ),
  ];
}
