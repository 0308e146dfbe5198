import { countOf, formatCount, formatDate } from '../../../shared/format';
import { when } from '../../../shared/presentation/tables';
import type { Evidence, Signer } from '../../../shared/report';

/** The first page, and what is repeated on every other. */
export interface Cover {
  title: string;
  subject: string;
  facts: { label: string; value: string }[];
  notices: string[];
  /** A few words in capitals at the head of each page. */
  stamps: string[];
  footer: string;
  draft: boolean;
}

export const SYNTHETIC_NOTICE =
  'The data is a synthetic sample, made for practice. It describes no real person, institution or model.';

export const DRAFT_NOTICE = 'This is a draft. It is not signed, so nothing would show if it were altered.';

export function reportCover(evidence: Evidence, signer: Signer | null): Cover {
  const { settings, population, source, tally, synthetic } = evidence;
  const labels = tally.supplied + tally.random + tally.chosen;
  const facts = [
    { label: 'Prepared by', value: settings.narrative.organisation.trim() },
    { label: 'Date', value: formatDate(evidence.createdAt) },
    { label: 'Period audited', value: settings.plan.period.trim() },
    { label: 'Data', value: source.fileName },
    {
      label: 'Cases',
      value: `${formatCount(population.analysed)} analysed, with ${labels === 0 ? 'no known outcomes' : labels === population.analysed ? 'every outcome known' : countOf(labels, 'known outcome')}`,
    },
    { label: 'Groups compared by', value: population.attributes.map(({ name }) => name).join('; ') },
    { label: 'Signed by', value: [signer?.name, signer?.organisation].filter(Boolean).join(', ') },
  ];
  return {
    title: evidence.results ? 'Audit of group disparities' : 'Assessment of a classifier',
    subject: settings.plan.system.trim() || `The predictions in ${source.fileName}`,
    facts: facts.filter(({ value }) => value !== ''),
    notices: [...when(signer === null, DRAFT_NOTICE), ...when(synthetic, SYNTHETIC_NOTICE)],
    stamps: [...when(synthetic, 'SYNTHETIC DATA'), ...when(signer === null, 'DRAFT, NOT SIGNED')],
    footer: `${formatDate(evidence.createdAt)}  ·  Evenhand ${evidence.software}  ·  Trail ${evidence.head.hash.slice(0, 12)}`,
    draft: signer === null,
  };
}
