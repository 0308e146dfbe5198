import type { Command } from 'commander';
import { facts, heading, list, type Block } from '../../../../shared/presentation/blocks';
import { signerFacts, verificationHeadline } from '../../../../shared/presentation/verification';
import { DEFAULT_MIN_CELL, publicCopySchema } from '../../../../shared/public-copy';
import type { Verification } from '../../../../shared/report';
import { requireExportable } from '../../../workbench/exports';
import { forceFlag, jsonFlag, withExamples, withFlags, type Flags } from '../flags/definitions';
import { givenSettings } from '../flags/settings';
import { usageError } from '../flags/values';
import { readPassphrase } from '../passphrase';
import { applyFlags, mapped } from '../projects';
import { withWorkbench } from '../session';
import { prepareReport, tryIdentity, writeReport, type ReportOrder } from '../signing';
import { printAnswer, printBlocks, say } from '../terminal';

async function identity(
  file: string,
  flags: { name: string; organisation?: string; force?: boolean },
): Promise<void> {
  const { name, organisation, force: overwrite = false } = flags;
  await requireExportable({ file, overwrite });
  const passphrase = await readPassphrase('new');
  await withWorkbench(async (workbench) => {
    const signer = await workbench.call('identity.create', {
      file,
      overwrite,
      name,
      organisation,
      passphrase,
    });
    printBlocks([facts(signerFacts(signer))]);
    say(
      `Wrote ${file}. Keep it and its passphrase safe, and publish the fingerprint where readers can check it.`,
    );
  });
}

function publicCopyOf(flags: { public?: boolean; minCell?: string }): ReportOrder['publicCopy'] {
  if (!flags.public) {
    if (flags.minCell !== undefined)
      throw usageError('--min-cell applies only to a public copy. Add --public.');
    return undefined;
  }
  const { data } = publicCopySchema.safeParse({ minCell: Number(flags.minCell ?? DEFAULT_MIN_CELL) });
  if (!data) throw usageError(`--min-cell must be a whole number of at least 2, not "${flags.minCell}".`);
  return data;
}

async function report(
  project: string,
  file: string,
  flags: Flags & { identity?: string; draft?: boolean; public?: boolean; minCell?: string },
): Promise<void> {
  if ((flags.identity === undefined) !== (flags.draft ?? false)) {
    throw usageError(
      'Give either --identity to sign the report, or --draft for an unsigned one. To make an identity, run: evenhand identity me.p12 --name NAME',
    );
  }
  const publicCopy = publicCopyOf(flags);
  await withWorkbench(async (workbench) => {
    const view = mapped(await workbench.call('project.view', { project }));
    const order = await prepareReport(file, flags);
    if (givenSettings(flags).length > 0) {
      await tryIdentity(workbench, order);
      await applyFlags(workbench, view, flags);
    }
    await writeReport(workbench, project, { ...order, publicCopy });
  });
}

async function countersign(
  report: string,
  file: string,
  flags: { identity: string; force?: boolean },
): Promise<void> {
  const destination = { file, overwrite: flags.force ?? false };
  await requireExportable(destination);
  const identity = { file: flags.identity, passphrase: await readPassphrase('existing') };
  await withWorkbench(async (workbench) => {
    const { signers, unchecked } = await workbench.call('report.countersign', {
      report,
      ...destination,
      identity,
    });
    printBlocks(signers.map((signer) => facts(signerFacts(signer))));
    for (const { message } of unchecked) say(`Warning: ${message}`);
    say(`Wrote ${file}, signed by ${signers.map(({ name }) => name).join(' and ')}.`);
  });
}

function verificationBlocks(verification: Verification): Block[] {
  const { checks, unchecked, signers, warnings, caveats } = verification;
  return [
    heading(verificationHeadline(verification)),
    facts([
      ...checks.map(({ name, passed, message }): [string, string] => [
        `${passed ? 'ok  ' : 'FAIL'} ${name}`,
        message,
      ]),
      ...unchecked.map(({ name, message }): [string, string] => [`??   ${name}`, message]),
    ]),
    ...signers.map((signer) => facts(signerFacts(signer))),
    ...list([...warnings.map((warning) => `Warning: ${warning}`), ...caveats]),
  ];
}

async function verify(
  file: string,
  flags: { project?: string; data?: string; json?: boolean },
): Promise<void> {
  await withWorkbench(async (workbench) => {
    const { project, data } = flags;
    const verification = await workbench.call('report.verify', { file, project, data });
    printAnswer(flags, verification, () => verificationBlocks(verification));
    if (!verification.valid) process.exitCode = 1;
  });
}

export function addReportCommands(program: Command): void {
  const make = program
    .command('identity')
    .description('Make a self-signed signing identity')
    .argument('<out.p12>')
    .requiredOption('--name <name>', 'the signer, as readers will see it')
    .option('--organisation <name>', "the signer's organisation")
    .addOption(forceFlag());
  withExamples(make, 'identity me.p12 --name "Audit Office"').action(identity);

  const write = program
    .command('report')
    .description("Write a project's signed report")
    .argument('<project>')
    .argument('<out.pdf>')
    .option(
      '--identity <id.p12>',
      'made by "evenhand identity", or any PKCS#12 file with an RSA or ECDSA key',
    )
    .option('--draft', 'write it unsigned, marked as a draft')
    .option('--public', 'write a public copy, which withholds small counts and whatever would reveal them')
    .option('--min-cell <count>', `the least count that a public copy shows (default: ${DEFAULT_MIN_CELL})`)
    .addOption(forceFlag());
  withExamples(
    withFlags(write, "The report's text"),
    'report loans.evenhand report.pdf --identity me.p12 --paper Letter',
  ).action(report);

  const second = program
    .command('countersign')
    .description("Add a second person's signature to a signed report")
    .argument('<in.pdf>')
    .argument('<out.pdf>')
    .requiredOption('--identity <id.p12>', "the countersigner's own")
    .addOption(forceFlag());
  withExamples(second, 'countersign report.pdf approved.pdf --identity supervisor.p12').action(countersign);

  const check = program
    .command('verify')
    .description("Check a report's signatures and pages and, given its project, every figure")
    .argument('<report.pdf>')
    .option('--data <file>', 'also check that this is the file that was audited')
    .option('--project <project>', 'also check the data and the trail, and recompute the figures')
    .addOption(jsonFlag());
  withExamples(check, 'verify report.pdf --project loans.evenhand').action(verify);
}
