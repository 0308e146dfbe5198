import type { Evidence, Signer } from '../../shared/report';
import { reportCover } from './content/cover';
import { reportSections } from './content/sections';
import { signerBlocks } from './content/signature';
import { renderPdf, type RenderedPdf } from './pdf/render-pdf';
import type { Identity } from './signing/identity';
import { signPdf } from './signing/sign-pdf';
import { verifyReport } from './signing/verify-report';

export interface WrittenReport extends RenderedPdf {
  signer: Signer | null;
}

/** Of the whole time taken, roughly. Signing and checking take the rest. */
const DRAWING_SHARE = 0.85;

/** The signing library can write a bad signature without complaint, so none leaves here unchecked. */
async function signAndCheck(unsigned: Uint8Array, identity: Identity, now: Date): Promise<Uint8Array> {
  const pdf = await signPdf(unsigned, identity, now);
  const failed = (await verifyReport(pdf)).verification.checks.find((check) => !check.passed);
  if (failed) throw new Error(`The report failed its own verification, and was not kept. ${failed.message}`);
  return pdf;
}

/** With no identity, an unsigned draft that says so on every page. */
export async function writeReport(
  evidence: Evidence,
  identity: Identity | null,
  onProgress: (fraction: number) => void = () => undefined,
): Promise<WrittenReport> {
  const signer = identity?.signer ?? null;
  const content = {
    cover: reportCover(evidence, signer),
    sections: reportSections(evidence, signerBlocks(signer)),
  };
  const rendered = await renderPdf(content, evidence, (fraction) => {
    onProgress(fraction * DRAWING_SHARE);
  });
  const pdf = identity ? await signAndCheck(rendered.pdf, identity, new Date()) : rendered.pdf;
  onProgress(1);
  return { ...rendered, pdf, signer };
}
