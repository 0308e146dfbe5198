import { PDF } from '@libpdf/core';
import { z } from 'zod';
import { publicCopySchema, type Attachment } from '../../shared/public-copy';
import { EVIDENCE_FILE } from '../../shared/report';
import { EDITIONS } from '../../shared/settings';

export type EvidenceFault = 'absent' | 'newer' | 'unreadable' | 'foreign';

const record = z.looseObject({});

/** What a verification goes on to use. Every value is checked by computing it again. */
const common = z.object({
  format: z.literal([1, 2]),
  edition: z.literal(EDITIONS).optional(),
  software: z.string(),
  createdAt: z.iso.datetime(),
  projectId: z.string(),
  source: z.object({ fileName: z.string(), sha256: z.string(), rows: z.number().nullable() }),
  head: z.object({ entry: z.number().int(), hash: z.string() }),
  settings: record,
  plan: record,
  population: record,
  results: record.nullable(),
});

const outline = z.union([
  common.extend({
    format: z.literal(2),
    edition: z.literal(EDITIONS.slice(1)),
    publicCopy: publicCopySchema,
  }),
  common.extend({
    publicCopy: z.never().optional(),
    tally: record,
    sensitivity: record.nullable(),
    assessment: record.nullable(),
  }),
]);

const later = z.union([
  z.object({ format: z.number().gt(2) }),
  z.object({ edition: z.number().gt(Math.max(...EDITIONS)) }),
]);

function isEvidence(value: unknown): value is Attachment {
  return outline.safeParse(value).success;
}

/** No project can confirm the version or the time, so they are held against the document's own. */
function describes({ format, software, createdAt }: Attachment, document: PDF): boolean {
  // The library's own getters do not follow the references that pdfkit writes here.
  const resolve: PDF['getObject'] = (reference) => document.getObject(reference);
  const stated = (key: string): string | undefined =>
    document.context.info.trailer.getDict('Info', resolve)?.getString(key, resolve)?.asString();
  const digits = createdAt.replace(format === 1 ? /\.\d+/ : /\.000/, '').replace(/[-:T]/g, '');
  return stated('Creator') === `Evenhand ${software}` && stated('CreationDate') === `D:${digits}`;
}

export async function readEvidence(pdf: Uint8Array): Promise<Attachment | EvidenceFault> {
  try {
    const document = await PDF.load(new Uint8Array(pdf));
    const attachment = document.getAttachment(EVIDENCE_FILE);
    if (!attachment) return 'absent';
    const value: unknown = JSON.parse(new TextDecoder().decode(attachment));
    if (!isEvidence(value)) return later.safeParse(value).success ? 'newer' : 'unreadable';
    return describes(value, document) ? value : 'foreign';
  } catch {
    return 'unreadable';
  }
}
