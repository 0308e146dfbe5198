import { buffer } from 'node:stream/consumers';
import PDFDocument from 'pdfkit';
import { EVIDENCE_FILE } from '../../../../shared/report';

/** The least evidence that a verification accepts. */
export const SMALL_EVIDENCE = {
  format: 1,
  software: '0.0.0',
  createdAt: '2026-03-05T10:00:00.000Z',
  projectId: 'project-1',
  source: { fileName: 'cases.csv', sha256: 'ab'.repeat(32), rows: 3, bytes: 30 },
  head: { entry: 2, hash: 'cd'.repeat(32) },
  settings: { mapping: { kind: 'binary', favourable: 'positive' } },
  plan: {},
  population: {},
  tally: {},
  results: null,
  sensitivity: null,
  assessment: null,
};

/** One page, so that a test can try every byte of it. */
export function smallPdf(
  attachment: string | null = JSON.stringify(SMALL_EVIDENCE),
  title = 'Report',
): Promise<Buffer> {
  const doc = new PDFDocument({
    info: { Title: title, Creator: 'Evenhand 0.0.0', CreationDate: new Date(SMALL_EVIDENCE.createdAt) },
  });
  doc.text('A gap of 21 points');
  if (attachment !== null) doc.file(Buffer.from(attachment), { name: EVIDENCE_FILE });
  doc.end();
  return buffer(doc);
}
