import { countOf } from '../../../shared/format';
import type { Result } from '../../../shared/methods';
import { requireExportable } from '../../workbench/exports';
import type { Workbench } from '../../workbench/workbench';
import { readPassphrase } from './passphrase';
import { say } from './terminal';

export interface ReportOrder {
  file: string;
  overwrite: boolean;
  identity: { file: string; passphrase: string } | null;
  publicCopy?: { minCell: number };
}

/** Asks for the passphrase, and refuses a name that is taken, before any long work starts. */
export async function prepareReport(
  file: string,
  flags: { identity?: string; force?: boolean },
): Promise<ReportOrder> {
  const destination = { file, overwrite: flags.force ?? false };
  await requireExportable(destination);
  if (flags.identity === undefined) return { ...destination, identity: null };
  return { ...destination, identity: { file: flags.identity, passphrase: await readPassphrase('existing') } };
}

/** So that a wrong passphrase or an expired certificate is refused before other work. */
export async function tryIdentity(workbench: Workbench, { identity }: ReportOrder): Promise<void> {
  if (identity) await workbench.call('identity.inspect', { identity });
}

export async function writeReport(
  workbench: Workbench,
  project: string,
  order: ReportOrder,
): Promise<Result<'report.write'>> {
  const written = await workbench.call('report.write', { project, ...order });
  const { pages, signer, notes } = written;
  for (const note of notes) say(`Note: ${note}`);
  say(
    `Wrote ${order.file}: ${order.publicCopy ? 'a public copy of ' : ''}${countOf(pages, 'page')}, ${signer ? `signed by ${signer.name}` : 'an unsigned draft'}.`,
  );
  return written;
}
