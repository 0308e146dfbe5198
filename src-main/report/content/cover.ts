import { countOf, formatCount, formatDate } from '../../../shared/format';
import { kindOf } from '../../../shared/presentation/kinds';
import { summaryBlocks, type Summary } from '../../../shared/presentation/summary';
import { when } from '../../../shared/presentation/tables';
import type { Evidence, Signer } from '../../../shared/report';
import { prose, type Cover } from './outline';

export const SYNTHETIC_NOTICE =
  'The data is a synthetic sample, made for practice. It describes no real person, institution or model.';

export const DRAFT_NOTICE = 'This is a draft. It is not signed, so nothing would show if it were altered.';

function usualTitle({ settings: { mapping }, results }: Evidence): string {
  if (mapping.auditKind && mapping.auditKind !== 'classifier') return kindOf(mapping).name;
  return results?.attributes.length ? 'Audit of group disparities' : 'Assessment of a classifier';
}

/** Page 1, which is enough to decide from. */
export function reportCover(evidence: Evidence, summary: Summary, signer: Signer | null): Cover {
  const { settings, population, source, tally, synthetic, plan } = evidence;
  const { narrative } = settings;
  const labels = tally.supplied + tally.random + tally.chosen;
  const known = labels >= population.analysed ? 'every outcome known' : countOf(labels, 'known outcome');
  const facts = [
    { label: 'Prepared by', value: narrative.organisation.trim() },
    { label: 'Signed by', value: signer?.name ?? '' },
    { label: '', value: formatDate(evidence.createdAt) },
    { label: 'Period:', value: settings.plan.period.trim() },
    { label: '', value: `${formatCount(population.analysed)} cases${labels > 0 ? `, ${known}` : ''}` },
    ...when(plan.amendments.length > 0, {
      label: 'Plan amended',
      value: countOf(plan.amendments.length, 'time'),
    }),
  ];
  return {
    title: narrative.title?.trim() || usualTitle(evidence),
    subject: settings.plan.system.trim() || `The cases in ${source.fileName}`,
    facts: facts.filter(({ value }) => value !== ''),
    notices: when(synthetic, SYNTHETIC_NOTICE),
    parts: [
      { title: 'The auditor’s conclusion', blocks: prose(narrative.summary) },
      { title: 'Findings', blocks: summaryBlocks(summary) },
      { title: 'The auditor’s recommendations', blocks: prose(narrative.recommendations) },
    ].filter(({ blocks }) => blocks.length > 0),
    stamps: [...when(synthetic, 'SYNTHETIC DATA'), ...when(signer === null, 'DRAFT, NOT SIGNED')],
    footer: `${formatDate(evidence.createdAt)}  ·  Evenhand ${evidence.software}  ·  Trail ${evidence.head.hash.slice(0, 12)}`,
    draft: signer === null,
  };
}
