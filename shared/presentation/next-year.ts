import { countOf, formatCount, formatEstimate, formatLevel, formatValue } from '../format';
import type { AuditComparison, DatedAudit, FindingOverTime, Precedent } from '../next-year';
import { facts, headed, list, note, paragraph, sentences, tableBlock, type Block, type Cell } from './blocks';
import { NOT_APPLICABLE, numberColumn, tableOf, textColumn } from './tables';
import { quoted, verdictText } from './terms';

export function precedentText({ fileName, sha256, changes, labels }: Precedent): string {
  const taken = `The settings were taken from the audit of ${quoted(fileName)} (SHA-256 ${sha256.slice(0, 12)}…)`;
  return sentences(
    changes.length === 0 ? `${taken}.` : `${taken}, with these changes. ${changes.join('; ')}.`,
    labels === null || labels.carried === 0
      ? 'No label was taken from it.'
      : sentences(
          `At the auditor’s request, ${countOf(labels.carried, 'label')} followed their identifiers from it, and ${formatCount(labels.left)} found no case here.`,
          labels.asDrawn
            ? 'Every case here could have been picked there, so the labels keep their origin.'
            : 'They were picked from other cases or by other predictions, so here they count as supplied.',
          labels.readTwice !== undefined &&
            `There, a second reader agreed with ${formatCount(labels.readTwice.agreed)} of ${countOf(labels.readTwice.cases, 'label')}. Those readings are not part of this audit.`,
          labels.amendments > 0 && `That audit’s plan had ${countOf(labels.amendments, 'amendment')}.`,
        ),
  );
}

function auditText({ name, dataFile, period, rows, labelled, signer }: DatedAudit): string {
  return sentences(
    `${name}${period && ` (${period})`}: ${countOf(rows, 'case')} of ${dataFile}, ${formatCount(labelled)} with a known outcome.`,
    signer !== null && `Signed by ${signer}.`,
  );
}

/** A gap below zero that rises has narrowed, so gaps are told by their size. */
function directionOf({ group, unit, old, new: next, change }: FindingOverTime): Cell {
  if (!change || !old || !next) return NOT_APPLICABLE;
  if (!change.clear) return 'No clear change';
  if (group === null) return { text: change.mean > 0 ? 'Rose' : 'Fell', strong: true };
  const [before, after] = [old, next].map(({ mean }) => mean - Number(unit === 'ratio'));
  const text =
    before * after < 0 ? 'Changed sides' : Math.abs(after) > Math.abs(before) ? 'Widened' : 'Narrowed';
  return { text, strong: true };
}

function verdictsOf(finding: FindingOverTime): string {
  const [then, now] = [finding.old, finding.new].map((stated) =>
    stated?.verdict ? verdictText({ ...stated, verdict: stated.verdict }) : 'None',
  );
  return then === now ? now : `${now}; was ${then.toLowerCase()}`;
}

function findingsTable(attribute: string | null, findings: readonly FindingOverTime[], level: number): Block {
  const stated = (audit: 'old' | 'new') => (finding: FindingOverTime) =>
    formatValue(finding[audit]?.mean ?? null, finding.unit);
  const isByGroup = attribute !== null;
  return tableBlock(
    tableOf(isByGroup ? `By ${attribute}` : 'Everybody', findings, [
      isByGroup && textColumn('Group', ({ group }) => group ?? ''),
      textColumn('Finding', ({ name }) => name),
      numberColumn('Earlier', 'number', stated('old')),
      numberColumn('Later', 'number', stated('new')),
      numberColumn(`Change (${formatLevel(level)} interval)`, 'number', ({ change, unit }) =>
        // The one figure of the whole audit is the AUC, whose changes are told in points everywhere.
        isByGroup
          ? formatEstimate(change, unit === 'ratio' ? 'deviations' : unit)
          : change && `${formatEstimate(change, 'points')} points`,
      ),
      textColumn('Direction', directionOf),
      isByGroup && textColumn('Verdict', verdictsOf),
    ]),
  );
}

export function comparisonBlocks(comparison: AuditComparison): Block[] {
  const { findings, level, differences, cautions } = comparison;
  const changes = findings.flatMap(({ change }) => change ?? []);
  const clear = changes.filter((change) => change.clear).length;
  return [
    facts([
      ['Earlier', auditText(comparison.old)],
      ['Later', auditText(comparison.new)],
    ]),
    paragraph(
      `Of the ${countOf(changes.length, 'figure')} that both audits estimate, ${clear === 0 ? 'none' : formatCount(clear)} changed clearly.`,
      'A change is clear when its interval, and the one from the labels alone, leave out zero; among many, some will by chance.',
      'A verdict can differ although nothing changed, and “no clear change” does not show that there was none.',
    ),
    ...cautions.map((caution) => note('warning', caution)),
    ...[...new Set(findings.map(({ attribute }) => attribute))].map((attribute) =>
      findingsTable(
        attribute,
        findings.filter((finding) => finding.attribute === attribute),
        level,
      ),
    ),
    ...headed('Settings that differ', list(differences)),
  ];
}
