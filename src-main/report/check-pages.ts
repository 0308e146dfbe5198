import { version } from '../../package.json';
import type { Attachment } from '../../shared/public-copy';
import type { Verification } from '../../shared/report';
import { describeSigner } from './signing/certificate';
import { addsOnlySignature } from './signing/sign-pdf';
import type { Seal } from './signing/verify-report';
import { drawReport } from './write-report';

async function isRedrawn(evidence: Attachment, { field, certificates }: Seal): Promise<boolean> {
  try {
    const { pdf } = await drawReport(evidence, describeSigner(certificates[0]));
    return await addsOnlySignature(pdf, field, certificates);
  } catch {
    // An attachment that cannot be drawn did not produce these pages.
    return false;
  }
}

/** Draws the report again from its attachment. Another version may draw it otherwise, and then nothing can be told. */
export async function checkPages(
  evidence: Attachment,
  seal: Seal,
): Promise<Pick<Verification, 'checks' | 'unchecked'>> {
  const name = 'pages';
  const { format, software } = evidence;
  const passed = format > 1 && (await isRedrawn(evidence, seal));
  if (passed || (format > 1 && software === version)) {
    const message = passed
      ? 'The pages were drawn again from the embedded results, and are the same to the last byte.'
      : 'The pages are not those that the embedded results produce: one or the other was changed before signing. Do not rely on what is printed.';
    return { checks: [{ name, passed, message }], unchecked: [] };
  }
  const maker = format === 1 ? 'the first release of Evenhand' : `Evenhand ${software}`;
  const message =
    `The pages were not checked, and may say something other than the embedded results. The report claims to come from ${maker}, ` +
    'whose pages this version cannot draw, but altered pages could make the same claim. Ask the signer to write it again with this version.';
  return { checks: [], unchecked: [{ name, message }] };
}
