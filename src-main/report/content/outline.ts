import type { Block } from '../../../shared/presentation/blocks';

/** Prose is the auditor's own text, in Markdown. */
export type ReportBlock = Block | { type: 'prose'; text: string };

export interface ReportSection {
  title: string;
  blocks: ReportBlock[];
  /** Appendices come last. */
  appendix?: boolean;
}

/** The first page, and what is repeated on every other. */
export interface Cover {
  title: string;
  /** The system audited, or nothing. */
  subject: string;
  /** Set in one line, each label running on into its value. */
  facts: { label: string; value: string }[];
  notices: string[];
  parts: ReportSection[];
  /** A few words in capitals at the head of each page. */
  stamps: string[];
  footer: string;
  draft: boolean;
}

export interface ReportContent {
  cover: Cover;
  sections: ReportSection[];
}

/** Nothing where the auditor wrote nothing. */
export function prose(text = ''): ReportBlock[] {
  return text.trim() ? [{ type: 'prose', text }] : [];
}
