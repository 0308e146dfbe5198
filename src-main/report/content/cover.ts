import { countOf, formatCount, formatDate } from '../../../shared/format';
import type { Block } from '../../../shared/presentation/blocks';
import { kindOf } from '../../../shared/presentation/kinds';
import { when } from '../../../shared/presentation/tables';
import { isPublic, type Attachment } from '../../../shared/public-copy';
import type { Signer } from '../../../shared/report';
import { prose, type Cover } from './outline';

const SYNTHETIC_NOTICE =
  'The data is a synthetic sample, made for practice. It describes no real person, institution or model.';

export const DRAFT_NOTICE = 'This is a draft. It is not signed, so nothing would show if it were altered.';

function usualTitle({ settings: { mapping }, results }: Attachment): string {
  if (mapping?.auditKind && mapping.auditKind !== 'classifier') return kindOf(mapping).name;
  return mapping && results?.attributes.length ? 'Audit of group disparities' : 'Assessment of a classifier';
}

function countsOf(evidence: Attachment): { cases: number | null; labels: number } {
  if (isPublic(evidence)) return { cases: evidence.results.rows, labels: evidence.results.labelled ?? 0 };
  const { population, tally } = evidence;
  return { cases: population.analysed, labels: tally.supplied + tally.random + tally.chosen };
}

/** Page 1, which is enough to decide from. */
export function reportCover(evidence: Attachment, findings: Block[], signer: Signer | null): Cover {
  const { settings, synthetic, plan } = evidence;
  const { narrative } = settings;
  const { cases, labels } = countsOf(evidence);
  const known = labels >= (cases ?? 0) ? 'every outcome known' : countOf(labels, 'known outcome');
  const facts = [
    { label: 'Prepared by', value: narrative.organisation.trim() },
    { label: 'Signed by', value: signer?.name ?? '' },
    { label: '', value: formatDate(evidence.createdAt) },
    { label: 'Period:', value: settings.plan.period.trim() },
    {
      label: '',
      value: cases === null ? '' : `${formatCount(cases)} cases${labels > 0 ? `, ${known}` : ''}`,
    },
    ...when(plan.amendments.length > 0, {
      label: 'Plan with',
      value: countOf(plan.amendments.length, 'amendment'),
    }),
  ];
  return {
    title: narrative.title?.trim() || usualTitle(evidence),
    subject: settings.plan.system.trim(),
    facts: facts.filter(({ value }) => value !== ''),
    notices: when(synthetic, SYNTHETIC_NOTICE),
    parts: [
      { title: 'The auditor’s conclusion', blocks: prose(narrative.summary) },
      { title: 'Findings', blocks: findings },
      { title: 'The auditor’s recommendations', blocks: prose(narrative.recommendations) },
    ].filter(({ blocks }) => blocks.length > 0),
    stamps: [...when(synthetic, 'SYNTHETIC DATA'), ...when(signer === null, 'DRAFT, NOT SIGNED')],
    footer: `${formatDate(evidence.createdAt)}  ·  Evenhand ${evidence.software}  ·  Trail ${evidence.head.hash.slice(0, 12)}`,
    draft: signer === null,
  };
}
