import { createHash } from 'node:crypto';
import { resolve } from 'node:path';
import { EvenhandError, toFailure } from '../../../shared/errors';
import type { Params } from '../../../shared/methods';
import type { TrailEvent } from '../../../shared/trail';
import { requirePublishable } from '../../report/public/attachment';
import { explainStorageError } from '../../store/storage-errors';
import { requireDistinct } from '../../store/whole-file';
import { changeProject, loadProject, runTask, type Context, type Handlers } from '../context';
import { reportBasis, type ReportBasis } from '../evidence/gather-evidence';
import { readIdentityFile, readPdf, readReport } from '../evidence/read-report';
import type { LockedIdentity } from '../evidence/report-tasks';
import { exportBytes, requireExportable } from '../exports';
import { requireSound } from '../project/project-reader';

const OWNER_ONLY = 0o600;

const OWN_TEXT_NOTE =
  'Your own text, the reasons for large exclusions and the file’s name are in the public copy as typed. Read it for names and small counts before it is published.';

async function readIdentity({
  file,
  passphrase,
}: Params<'identity.inspect'>['identity']): Promise<LockedIdentity> {
  return { pkcs12: await readIdentityFile(file), passphrase };
}

async function soundBasis(context: Context, path: string): Promise<ReportBasis> {
  const project = await loadProject(context, path);
  requireSound(project.history.fault ?? project.dataFault);
  return reportBasis(project.state(), project.imported);
}

/** The report is already written, and stands even if the project cannot take a note of it. Returns what to tell the auditor. */
function noteInTrail(context: Context, path: string, event: TrailEvent): string[] {
  try {
    changeProject(context, context.projects.get(path), (append) => append(event));
    return [];
  } catch (error) {
    return [
      `The report was written, but the trail has no record of it. ${toFailure(explainStorageError(error, path)).message}`,
    ];
  }
}

export const reportHandlers: Handlers<'identity' | 'report'> = {
  async 'identity.create'({ file, overwrite, ...holder }, context) {
    await requireExportable({ file, overwrite });
    const { pkcs12, signer } = await runTask(context, 'createIdentity', holder);
    await exportBytes({ file, overwrite }, pkcs12, OWNER_ONLY);
    await context.preferences.update({ lastIdentity: resolve(file) });
    return signer;
  },

  'identity.inspect': async ({ identity }, context) =>
    runTask(context, 'inspectIdentity', await readIdentity(identity)),

  'report.preview': async ({ project }, context) =>
    runTask(context, 'previewReport', await soundBasis(context, project)),

  async 'report.write'({ project, identity, publicCopy, ...destination }, context) {
    await requireExportable(destination);
    if (identity) await requireDistinct(destination, identity.file);
    const [keys, basis] = [identity && (await readIdentity(identity)), await soundBasis(context, project)];
    if (publicCopy) requirePublishable(basis.record, publicCopy.minCell);
    const { pdf, ...written } = await runTask(context, 'renderReport', {
      basis,
      identity: keys,
      ...publicCopy,
    });
    await exportBytes(destination, pdf);
    const { signer, notes } = written;
    if (publicCopy) notes.push(OWN_TEXT_NOTE);
    if (!identity || !signer) return written;

    await context.preferences.update({ lastIdentity: resolve(identity.file) });
    const sha256 = createHash('sha256').update(pdf).digest('hex');
    notes.push(...noteInTrail(context, project, { kind: 'reported', sha256, signer: signer.name }));
    return written;
  },

  async 'report.countersign'({ report, identity, ...destination }, context) {
    await requireExportable(destination);
    for (const input of [report, identity.file]) await requireDistinct(destination, input);
    const order = { pdf: await readReport(report), identity: await readIdentity(identity) };
    const { pdf, ...countersigned } = await runTask(context, 'countersign', order);
    await exportBytes(destination, pdf);
    await context.preferences.update({ lastIdentity: resolve(identity.file) });
    return countersigned;
  },

  'report.verify': async ({ file, project, data }, context) =>
    runTask(context, 'verifyFiles', {
      pdf: await readReport(file),
      project: project && resolve(project),
      data: data && resolve(data),
    }),

  async 'report.open'({ file }, { host }) {
    await readPdf(file);
    const fault = host.openFile ? await host.openFile(resolve(file)) : 'This host opens no files';
    if (fault === '') return null;
    throw new EvenhandError(
      'bad-request',
      `"${file}" could not be opened (${fault}). Open it from its folder, with a PDF reader.`,
      { file },
    );
  },
};
