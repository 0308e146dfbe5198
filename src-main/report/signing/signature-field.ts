/** A PDF's signature as it lies in the file. */
export interface SignatureField {
  /** The envelope in hexadecimal, with its padding. */
  hex: string;
  /** The bytes before and after the envelope that the signature claims to cover, as far as the file has them. */
  signed: Buffer;
  /** The file's length when it was signed. */
  signedLength: number;
  signedAt: string | null;
}

const FIELD = /\/ByteRange\s*\[\s*0\s+(\d+)\s+(\d+)\s+(\d+)\s*\]\s*\/Contents\s*</g;
const SIGNING_TIME = /^>\s*\/M\s*\(D:(\d{4})(\d\d)(\d\d)(\d\d)(\d\d)(\d\d)Z/;

function signingTime(afterEnvelope: string): string | null {
  const [, year, month, day, ...clock] = SIGNING_TIME.exec(afterEnvelope) ?? [];
  const instant = new Date(`${year}-${month}-${day}T${clock.join(':')}Z`);
  return Number.isNaN(instant.getTime()) ? null : instant.toISOString();
}

/**
 * Works on raw bytes, so that no PDF parser meets a file before its signature has held. The first signature is the
 * one that counts: whatever was added later, another signature included, is a change to the report.
 */
export function findSignature(file: Buffer): SignatureField | 'unsigned' | 'misplaced' {
  const text = file.toString('latin1');
  for (const match of text.matchAll(FIELD)) {
    const [gapStart, gapEnd, tail] = match.slice(1).map(Number);
    const gapIsEnvelope =
      gapStart === match.index + match[0].length - 1 && text.indexOf('>', gapStart) === gapEnd - 1;
    if (!gapIsEnvelope) continue;
    return {
      hex: text.slice(gapStart + 1, gapEnd - 1),
      signed: Buffer.concat([file.subarray(0, gapStart), file.subarray(gapEnd, gapEnd + tail)]),
      signedLength: gapEnd + tail,
      signedAt: signingTime(text.slice(gapEnd - 1, gapEnd + 64)),
    };
  }
  return text.includes('/ByteRange') || text.includes('/ETSI.CAdES.detached') ? 'misplaced' : 'unsigned';
}
