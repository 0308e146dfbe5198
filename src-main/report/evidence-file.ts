import { PDF } from '@libpdf/core';
import { z } from 'zod';
import { EVIDENCE_FILE, type Evidence } from '../../shared/report';
import { settingsSchema } from '../../shared/settings';

const record = z.looseObject({});

/** What a verification goes on to use. The figures themselves are checked by computing them again. */
const evidenceOutline = z.object({
  format: z.literal(1),
  software: z.string(),
  createdAt: z.string(),
  projectId: z.string(),
  source: z.object({ fileName: z.string(), sha256: z.string(), rows: z.number(), bytes: z.number() }),
  head: z.object({ entry: z.number().int(), hash: z.string() }),
  settings: settingsSchema,
  plan: record,
  population: record,
  tally: record,
  results: record.nullable(),
  sensitivity: record.nullable(),
  assessment: record.nullable(),
});

const laterFormat = z.object({ format: z.number().gt(1) });

function isEvidence(value: unknown): value is Evidence {
  return evidenceOutline.safeParse(value).success;
}

export async function readEvidence(pdf: Uint8Array): Promise<Evidence | 'absent' | 'newer' | 'unreadable'> {
  try {
    const attachment = (await PDF.load(new Uint8Array(pdf))).getAttachment(EVIDENCE_FILE);
    if (!attachment) return 'absent';
    const value: unknown = JSON.parse(new TextDecoder().decode(attachment));
    if (isEvidence(value)) return value;
    return laterFormat.safeParse(value).success ? 'newer' : 'unreadable';
  } catch {
    return 'unreadable';
  }
}
