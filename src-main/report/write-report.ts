import { PDF, PdfName } from '@libpdf/core';
import { asEmbedded, isPublic, type Attachment } from '../../shared/public-copy';
import type { Signer } from '../../shared/report';
import { reportContent } from './content/sections';
import { renderPdf, type RenderedPdf } from './pdf/render-pdf';
import { publicContent } from './public/content';
import type { Identity } from './signing/identity';
import { signPdf } from './signing/sign-pdf';
import { verifyReport } from './signing/verify-report';

export interface WrittenReport extends RenderedPdf {
  signer: Signer | null;
}

/** Of the whole time taken, roughly. Signing and checking take the rest. */
const DRAWING_SHARE = 0.85;

/** The signing library can write a bad signature without complaint, so none leaves here unchecked. */
export async function signAndCheck(earlier: Uint8Array, identity: Identity): Promise<Uint8Array> {
  const pdf = await signPdf(earlier, identity, new Date());
  const failed = (await verifyReport(pdf)).verification.checks.find((check) => !check.passed);
  if (failed) throw new Error(`The report failed its own verification, and was not kept. ${failed.message}`);
  return pdf;
}

/** Node's zlib packs the same bytes differently from one build to the next, whereas this is plain JavaScript. */
async function compress(pdf: Uint8Array): Promise<Uint8Array> {
  const document = await PDF.load(new Uint8Array(pdf));
  // The library writes a document out again only if something in it has changed.
  document.getCatalog().set('PageLayout', PdfName.of('OneColumn'));
  return document.save({ compressStreams: true });
}

/** The same attachment and signer give the same bytes on any machine, which is how the pages are verified. */
export async function drawReport(
  given: Attachment,
  signer: Signer | null,
  onProgress: (fraction: number) => void = () => undefined,
): Promise<RenderedPdf> {
  const evidence = asEmbedded(given);
  const content = isPublic(evidence) ? publicContent(evidence, signer) : reportContent(evidence, signer);
  const rendered = await renderPdf(content, evidence, onProgress);
  return { ...rendered, pdf: await compress(rendered.pdf) };
}

/** With no identity, an unsigned draft that says so on every page. */
export async function writeReport(
  evidence: Attachment,
  identity: Identity | null,
  onProgress: (fraction: number) => void = () => undefined,
): Promise<WrittenReport> {
  const signer = identity?.signer ?? null;
  const drawn = await drawReport(evidence, signer, (fraction) => onProgress(fraction * DRAWING_SHARE));
  const pdf = identity ? await signAndCheck(drawn.pdf, identity) : drawn.pdf;
  onProgress(1);
  return { ...drawn, pdf, signer };
}
