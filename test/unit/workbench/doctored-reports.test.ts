import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { PDF } from '@libpdf/core';
import fc from 'fast-check';
import { expect, it, vi } from 'vitest';
import { EVIDENCE_FILE } from '../../../shared/report';
import { unlockIdentity } from '../../../src-main/report/signing/identity';
import { signPdf } from '../../../src-main/report/signing/sign-pdf';
import { verifyReport } from '../../../src-main/report/signing/verify-report';
import { checkProject } from '../../../src-main/workbench/evidence/check-project';
import { checkFigures } from '../../../src-main/workbench/evidence/check-figures';
import { recompute } from '../../../src-main/workbench/evidence/gather-evidence';
import type { ProjectContents } from '../../../src-main/workbench/project/project-reader';
import { altered, pathsIn } from '../../support/alterations';
import { EDITION_AUDITS, editionRows } from '../../support/edition-audits';
import { withProject } from '../../support/evidence';
import { THOROUGH_AUDITS, thoroughRows } from '../../support/thorough-audits';
import { startLoanAudit } from '../../support/workbench';

const anyAlteration = (paths: string[][]) =>
  fc.tuple(fc.constantFrom(...paths), fc.constantFrom('nudge' as const, 'remove' as const));

it('fails a report whose attachment had any one value altered before it was signed again', async () => {
  const { workbench, project, folder, labelNext, amend } = await startLoanAudit({ rows: 120 });
  await labelNext(12);
  await amend({ analysis: { method: 'counts' } }, 'To count');
  const identity = { file: join(folder, 'me.p12'), passphrase: 'correct horse' };
  await workbench.call('identity.create', { ...identity, name: 'Audit Office' });
  const unlocked = await unlockIdentity(readFileSync(identity.file), identity.passphrase, new Date());
  const file = join(folder, 'report.pdf');
  await workbench.call('report.write', { project, file, identity: null });
  const draft = new Uint8Array(readFileSync(file));
  const honest = JSON.parse(new TextDecoder().decode((await PDF.load(draft)).getAttachment(EVIDENCE_FILE)));

  const verifySigned = async (evidence: unknown) => {
    const pdf = await PDF.load(draft);
    pdf.addAttachment(EVIDENCE_FILE, new TextEncoder().encode(JSON.stringify(evidence)), { overwrite: true });
    const { verification, contents } = await verifyReport(
      await signPdf(await pdf.save(), unlocked, new Date()),
    );
    expect(verification.checks[0]).toMatchObject({ name: 'signature', passed: true });
    // The pages are left out of it, since saving the PDF again would fail them whatever the attachment held.
    return (
      contents !== null &&
      (await checkProject(project, contents.evidence, vi.fn())).every(({ passed }) => passed)
    );
  };
  expect(await verifySigned(honest)).toBe(true);

  const paths = pathsIn(honest);
  const identifying = [
    ['software'],
    ['createdAt'],
    ['edition'],
    ['format'],
    ['projectId'],
    ['head', 'entry'],
    ['head', 'hash'],
  ];
  await fc.assert(
    fc.asyncProperty(
      anyAlteration(paths),
      async ([path, how]) => !(await verifySigned(altered(honest, path, how))),
    ),
    { seed: 1, numRuns: 20, examples: identifying.map((path) => [[path, 'nudge']]), endOnFailure: true },
  );
});

/** The check of a report's figures passes the honest attachment, and names the place of any change to it. */
function figuresCheckOf(contents: ProjectContents) {
  const recomputed = recompute(contents, vi.fn());
  const honest = JSON.parse(JSON.stringify(recomputed.evidenceOf(recomputed.figures)));
  const check = (stated) => checkFigures(stated, recomputed, contents.history);
  expect(check(honest)).toMatchObject({ passed: true, message: expect.stringContaining('identical') });
  return {
    paths: pathsIn(honest).filter(([key]) => key !== 'software' && key !== 'createdAt'),
    expectCaught: ([path, how]: [string[], 'nudge' | 'remove']) => {
      expect(check(altered(honest, path, how))).toMatchObject({
        passed: false,
        message: expect.stringContaining(`: ${path[0]} `),
      });
    },
  };
}

it.each(['points', 'classes, sampled'])(
  'allows edition 2 no difference at all, and names the place: %s',
  (name) =>
    withProject(editionRows(), EDITION_AUDITS[name], [], (contents) => {
      const { paths, expectCaught } = figuresCheckOf(contents);
      fc.assert(fc.property(anyAlteration(paths), expectCaught), {
        seed: 1,
        numRuns: 400,
        endOnFailure: true,
      });
    }),
);

it.each(Object.entries(THOROUGH_AUDITS))(
  'catches a change under every key: %s',
  (_, { settings, later = [], keys }) =>
    withProject(thoroughRows(), settings, later, (contents) => {
      const { paths, expectCaught } = figuresCheckOf(contents);
      const inResults = paths.filter(([key]) => key === 'results').map((path) => path.at(-1));
      expect([...new Set(inResults)]).toEqual(expect.arrayContaining(keys));
      // Long lists of numbers would take nearly every draw, so each name has one place.
      const byName = new Map(paths.map((path) => [path.findLast((key) => !/^\d+$/.test(key)), path]));
      const examples = [...byName.values()].map((path) => [[path, 'nudge']]);
      fc.assert(fc.property(anyAlteration(paths), expectCaught), {
        seed: 1,
        numRuns: examples.length + 50,
        examples,
        endOnFailure: true,
      });
    }),
);
