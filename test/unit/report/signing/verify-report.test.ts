import { KeyObject, webcrypto } from 'node:crypto';
import { PDF, PdfArray, PdfDict, PdfName } from '@libpdf/core';
import fc from 'fast-check';
import { beforeAll, describe, expect, it, vi } from 'vitest';
import { EVIDENCE_FILE } from '../../../../shared/report';
import { describeSigner, selfSignedCertificate } from '../../../../src-main/report/signing/certificate';
import type { Identity } from '../../../../src-main/report/signing/identity';
import { signPdf } from '../../../../src-main/report/signing/sign-pdf';
import { verifyReport } from '../../../../src-main/report/signing/verify-report';
import { SMALL_EVIDENCE, smallPdf } from './small-report';

const NOW = new Date('2026-03-05T10:00:00Z');

async function identityOf(name: string): Promise<Identity> {
  const keys = await webcrypto.subtle.generateKey({ name: 'ECDSA', namedCurve: 'P-256' }, true, [
    'sign',
    'verify',
  ]);
  const certificate = await selfSignedCertificate({ name, organisation: '' }, keys, { from: NOW, to: NOW });
  return {
    key: KeyObject.from(keys.privateKey),
    certificates: [certificate],
    signer: describeSigner(certificate),
  };
}

async function failures(pdf: Uint8Array): Promise<Record<string, string>> {
  const { verification } = await verifyReport(pdf);
  const failed = verification.checks.filter((check) => !check.passed);
  expect(verification.valid).toBe(failed.length === 0);
  return Object.fromEntries(failed.map(({ name, message }) => [name, message]));
}

function withByte(pdf: Buffer, position: number, byte: number): Buffer {
  const copy = Buffer.from(pdf);
  copy[position] = byte;
  return copy;
}

describe('verifyReport', async () => {
  const other = await identityOf('Other');
  const own = await identityOf('Auditor');
  // The second certificate stands for a chain, which the signature itself does not cover.
  const auditor = { ...own, certificates: [...own.certificates, ...other.certificates] };
  let signed: Buffer;
  let envelope: { start: number; padding: number; end: number };

  beforeAll(async () => {
    signed = Buffer.from(await signPdf(await smallPdf(), auditor, NOW));
    const start = signed.indexOf('/Contents <') + '/Contents <'.length;
    envelope = { start, padding: signed.indexOf('0'.repeat(64), start), end: signed.indexOf('>', start) };
  });

  it('names the signer, the subject and what is not proved', async () => {
    const { verification, contents } = await verifyReport(signed);
    expect(contents?.evidence).toEqual(SMALL_EVIDENCE);
    expect(verification).toMatchObject({
      valid: true,
      checks: [{ name: 'signature' }, { name: 'whole-file' }, { name: 'evidence' }],
      signer: auditor.signer,
      signedAt: NOW.toISOString(),
      subject: { projectId: 'project-1', head: SMALL_EVIDENCE.head },
    });
    expect(verification.caveats.join(' ')).toMatch(/self-signed.*own clock/);
  });

  it('catches any one changed byte, and vouches for nothing after it', async () => {
    await fc.assert(
      fc.asyncProperty(
        fc.nat(signed.length - 1),
        fc.integer({ min: 1, max: 255 }),
        async (position, mask) => {
          const result = await verifyReport(withByte(signed, position, signed[position] ^ mask));
          expect(result).toMatchObject({
            contents: null,
            verification: { valid: false, signer: null, subject: null },
          });
        },
      ),
      { seed: 1, numRuns: 200 },
    );
  });

  it('catches a change to each byte of the envelope, signed or not', async () => {
    for (let position = envelope.start + 1; position < envelope.padding + 4; position += 2) {
      const digit = (parseInt(String.fromCharCode(signed[position]), 16) ^ 1).toString(16).toUpperCase();
      const { signature } = await failures(withByte(signed, position, digit.charCodeAt(0)));
      expect(signature, `at ${position - envelope.start}`).toContain(
        'signature or its certificate was changed',
      );
    }
  });

  it('catches changes that leave the envelope meaning the same', async () => {
    const letter = signed.indexOf('A', envelope.start);
    for (const [position, character] of [
      [letter, 'a'],
      [envelope.end - 1, ' '],
      [envelope.end - 1, '1'],
    ] as const) {
      expect(await failures(withByte(signed, position, character.charCodeAt(0)))).toHaveProperty('signature');
    }
  });

  it('catches a change to the delimiters and to the record of the covered bytes', async () => {
    const positions = [envelope.end];
    for (let position = signed.indexOf('/ByteRange'); position < envelope.start; position++)
      positions.push(position);
    for (const position of positions) {
      expect(await failures(withByte(signed, position, signed[position] ^ 1))).toHaveProperty('signature');
    }
  });

  it('tells a changed document from a changed signature', async () => {
    const { signature } = await failures(withByte(signed, signed.indexOf('(Report)') + 1, 0x41));
    expect(signature).toContain('document was changed after it was signed');
  });

  it('counts appended bytes', async () => {
    await fc.assert(
      fc.asyncProperty(fc.uint8Array({ minLength: 1 }), async (extra) => {
        expect(await failures(Buffer.concat([signed, extra]))).toEqual({
          'whole-file': expect.stringMatching(`has ${extra.length} bytes? appended`),
        });
      }),
      { seed: 1, numRuns: 20 },
    );
  });

  it('lists each countersigner, whose widget is among the annotations of the page', async () => {
    const thrice = await signPdf(await signPdf(signed, other, NOW), await identityOf('Third'), NOW);
    const { valid, signer, signers } = (await verifyReport(thrice)).verification;
    expect([valid, signer?.name]).toEqual([true, 'Auditor']);
    expect(signers.map(({ name }) => name)).toEqual(['Auditor', 'Other', 'Third']);
    expect((await PDF.load(thrice)).getPage(0)?.dict.getArray('Annots')?.length).toBe(3);
  });

  it('catches any changed byte of a countersignature, and any byte after it', async () => {
    const twice = Buffer.from(await signPdf(signed, other, NOW));
    const padding = twice.indexOf('0'.repeat(64), signed.length);
    const position = fc.oneof(
      fc.integer({ min: signed.length, max: padding }),
      fc.integer({ min: twice.length - 400, max: twice.length - 1 }),
    );
    await fc.assert(
      fc.asyncProperty(position, async (at) => {
        expect(await failures(withByte(twice, at, twice[at] ^ 1))).toHaveProperty('whole-file');
      }),
      { seed: 1, numRuns: 40 },
    );
    expect((await failures(Buffer.concat([twice, Buffer.from('\n')])))['whole-file']).toContain(
      '1 byte appended',
    );
  });

  const CHANGES: Record<string, (pdf: PDF) => unknown> = {
    'text on a page': (pdf) => pdf.getPage(0)?.drawText('No gap', { x: 72, y: 700 }),
    'a new page': (pdf) => pdf.addPage(),
    'another attachment': (pdf) => pdf.addAttachment(EVIDENCE_FILE, Buffer.from('{}'), { overwrite: true }),
    'an annotation': (pdf) =>
      pdf.getPage(0)?.dict.set('Annots', PdfArray.of(PdfDict.of({ Subtype: PdfName.of('FreeText') }))),
    'an action on opening': (pdf) =>
      pdf.getCatalog().set('OpenAction', PdfDict.of({ S: PdfName.of('JavaScript') })),
  };

  describe.each(['before the countersignature', 'in the same update'])('a change %s', (where) => {
    it.each(Object.keys(CHANGES))('fails: %s', async (name) => {
      const pdf = await PDF.load(new Uint8Array(signed));
      CHANGES[name](pdf);
      const isSame = where === 'in the same update';
      if (isSame) vi.spyOn(PDF, 'load').mockResolvedValueOnce(pdf);
      const forged = await signPdf(isSame ? signed : await pdf.save({ incremental: true }), other, NOW);
      expect(await failures(forged)).toEqual({
        'whole-file': expect.stringContaining('more than a signature'),
      });
      expect((await verifyReport(forged)).verification.signers).toHaveLength(1);
    });
  });

  it('fails on a file that is cut short, has a byte put in, or is anything else', async () => {
    const at = fc.nat(signed.length - 1);
    const cut = at.map((length) => signed.subarray(0, length));
    const stretched = at.map((end) =>
      Buffer.concat([signed.subarray(0, end), Buffer.from('x'), signed.subarray(end)]),
    );
    await fc.assert(
      fc.asyncProperty(fc.oneof(cut, stretched, fc.uint8Array()), async (bytes) => {
        expect(await failures(bytes)).toHaveProperty('signature');
      }),
      { seed: 1 },
    );
    expect((await failures(signed.subarray(0, -1)))['whole-file']).toContain('cut short');
    expect((await failures(await smallPdf())).signature).toContain('has no signature');
    expect((await failures(Buffer.from('id,outcome\n'))).signature).toContain('not a PDF');
  });

  it.each([
    [null, 'no results embedded'],
    ['{"format": 3}', 'newer version'],
    ['{"format": 1}', 'cannot be read'],
    ['not JSON', 'cannot be read'],
  ])('explains a signed file whose attachment is %j', async (attachment, text) => {
    const pdf = await signPdf(await smallPdf(attachment), auditor, NOW);
    expect(await failures(pdf)).toEqual({ evidence: expect.stringContaining(text) });
  });

  it('is not misled by a title that looks like a signature', async () => {
    const pdf = await smallPdf(undefined, '/ByteRange [0 1 2 3] /Contents <00>');
    expect(await failures(await signPdf(pdf, auditor, NOW))).toEqual({});
  });
});
