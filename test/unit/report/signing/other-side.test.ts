import { hash } from 'node:crypto';
import { appendFileSync, truncateSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { PDF } from '@libpdf/core';
import { describe, expect, it, vi } from 'vitest';
import { verificationHeadline } from '../../../../shared/presentation/verification';
import { createIdentity, unlockIdentity } from '../../../../src-main/report/signing/identity';
import { signPdf } from '../../../../src-main/report/signing/sign-pdf';
import { drawReport } from '../../../../src-main/report/write-report';
import { countersign, verifyFiles } from '../../../../src-main/workbench/evidence/report-tasks';
import { evidenceOf } from '../../../support/evidence';
import { canRun, run } from '../../../support/programs';
import { scratchFolder } from '../../../support/scratch';
import { startWorkbench } from '../../../support/workbench';

const CSV = 'approved,region\n1,North\n0,North\n1,South\n';

async function identityOf(name: string) {
  const passphrase = 'correct horse';
  const { pkcs12 } = await createIdentity({ name, organisation: '', passphrase }, new Date());
  return { pkcs12, passphrase };
}

describe('the other side', async () => {
  const [locked, supervisor] = await Promise.all(['Auditor', 'Supervisor'].map(identityOf));
  const auditor = await unlockIdentity(locked.pkcs12, locked.passphrase, new Date());
  const evidence = await evidenceOf(
    CSV.trim()
      .split('\n')
      .map((line) => line.split(',')),
    {
      mapping: { kind: 'binary', decision: { column: 'approved' }, favourable: 'positive' },
      attributes: [{ name: 'region', column: 'region' }],
    },
  );
  const drawn = (await drawReport(evidence, auditor.signer)).pdf;
  const sign = (pdf: Uint8Array) => signPdf(pdf, auditor, new Date());
  const honest = await sign(drawn);
  const verify = (pdf: Uint8Array, data: string | null = null) =>
    verifyFiles({ pdf, project: null, data }, vi.fn());
  const failed = async (pdf: Uint8Array, data?: string) =>
    (await verify(pdf, data)).checks.filter(({ passed }) => !passed).map(({ name }) => name);

  async function doctored(pdf: Uint8Array, incremental: boolean) {
    const document = await PDF.load(pdf);
    document.getPage(0)?.drawText('No gap was found', { x: 72, y: 400 });
    return sign(await document.save({ incremental }));
  }

  it('learns whether a data file is the one that was audited', async () => {
    const data = join(scratchFolder(), 'renamed.csv');
    writeFileSync(data, CSV);
    const sha256 = hash('sha256', CSV);
    const pdf = await sign(
      (await drawReport({ ...evidence, source: { ...evidence.source, sha256 } }, auditor.signer)).pdf,
    );
    const { valid, checks } = await verify(pdf, data);
    expect([valid, ...checks.slice(3).map(({ name }) => name)]).toEqual([true, 'pages', 'source']);
    appendFileSync(data, '0,South\n');
    expect(await failed(pdf, data)).toEqual(['source']);
  });

  it.each([false, true])(
    'fails a page that was changed before signing (as an update: %s)',
    async (incremental) => {
      const pdf = await doctored(drawn, incremental);
      expect(await failed(pdf)).toEqual(['pages']);
    },
  );

  it('is told in the headline when doctored pages claim to be from another version', async () => {
    const disguised = await drawReport({ ...evidence, software: '0.0.1' }, auditor.signer);
    const verification = await verify(await doctored(disguised.pdf, false));
    expect(verification.checks.map(({ name }) => name)).not.toContain('pages');
    expect(verificationHeadline(verification)).toContain('pages were NOT CHECKED');
  });

  it.skipIf(!canRun('pdfsig'))('gets a countersignature that pdfsig accepts', async () => {
    const { pdf } = await countersign({ pdf: honest, identity: supervisor }, vi.fn());
    const folder = scratchFolder();
    writeFileSync(join(folder, 'both.pdf'), pdf);
    expect(run('pdfsig', ['both.pdf'], folder)).toMatch(
      /Auditor[^]*Signature is Valid[^]*Supervisor[^]*- Total document signed\s+- Signature Validation: Signature is Valid/,
    );
  });

  it('gets none from the first signer, or on a report that fails', async () => {
    await expect(countersign({ pdf: honest, identity: locked }, vi.fn())).rejects.toThrow('already signed');
    await expect(countersign({ pdf: drawn, identity: supervisor }, vi.fn())).rejects.toThrow(
      'has no signature',
    );
  });

  it('is refused a gigabyte unread, and has only a PDF opened', async () => {
    const folder = scratchFolder();
    const openFile = vi.fn(async () => '');
    const workbench = startWorkbench(folder, { openFile });
    const [file, program] = ['report.pdf', 'report.bat'].map((name) => join(folder, name));
    for (const path of [file, program]) writeFileSync(path, honest);
    await workbench.call('report.open', { file });
    await expect(workbench.call('report.open', { file: program })).rejects.toThrow('not a PDF');
    expect(openFile.mock.calls).toEqual([[file]]);
    truncateSync(file, 2 ** 30);
    await expect(workbench.call('report.verify', { file })).rejects.toMatchObject({ code: 'limit-exceeded' });
  });
});
