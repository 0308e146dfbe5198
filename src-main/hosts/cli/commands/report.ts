import type { Command } from 'commander';
import { formatDate, formatDateTime } from '../../../../shared/format';
import { facts, heading, list, type Block } from '../../../../shared/presentation/blocks';
import type { Signer, Verification } from '../../../../shared/report';
import { requireExportable } from '../../../workbench/exports';
import { forceFlag, jsonFlag, withExamples, withFlags, type Flags } from '../flags/definitions';
import { givenSettings } from '../flags/settings';
import { usageError } from '../flags/values';
import { readPassphrase } from '../passphrase';
import { applyFlags, mapped } from '../projects';
import { withWorkbench } from '../session';
import { prepareReport, tryIdentity, writeReport } from '../signing';
import { printAnswer, printBlocks, say } from '../terminal';

function signerFacts(signer: Signer): [string, string][] {
  return [
    ['Signer', [signer.name, signer.organisation].filter(Boolean).join(', ')],
    ['Issued by', signer.selfSigned ? 'The signer (self-signed)' : signer.issuer],
    ['Valid', `${formatDate(signer.validFrom)} to ${formatDate(signer.validTo)}`],
    ['Fingerprint', signer.fingerprint],
  ];
}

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

async function report(
  project: string,
  file: string,
  flags: Flags & { identity?: string; draft?: boolean },
): Promise<void> {
  if ((flags.identity === undefined) !== (flags.draft ?? false)) {
    throw usageError(
      'Give either --identity to sign the report, or --draft for an unsigned one. To make an identity, run: evenhand identity me.p12 --name NAME',
    );
  }
  await withWorkbench(async (workbench) => {
    const view = mapped(await workbench.call('project.view', { project }));
    const order = await prepareReport(file, flags);
    if (givenSettings(flags).length > 0) {
      await tryIdentity(workbench, order);
      await applyFlags(workbench, view, flags);
    }
    await writeReport(workbench, project, order);
  });
}

function verificationBlocks({ valid, checks, signer, signedAt, caveats }: Verification): Block[] {
  const time: [string, string][] = signedAt === null ? [] : [['Signed', formatDateTime(signedAt)]];
  return [
    heading(valid ? 'The report passed every check' : 'The report FAILED verification'),
    facts(checks.map(({ name, passed, message }) => [`${passed ? 'ok  ' : 'FAIL'} ${name}`, message])),
    ...(signer ? [facts([...signerFacts(signer), ...time])] : []),
    ...list(caveats),
  ];
}

async function verify(file: string, flags: { project?: string; json?: boolean }): Promise<void> {
  await withWorkbench(async (workbench) => {
    const verification = await workbench.call('report.verify', { file, project: flags.project });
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
    .addOption(forceFlag());
  withExamples(
    withFlags(write, "The report's text"),
    'report loans.evenhand report.pdf --identity me.p12 --paper Letter',
  ).action(report);

  const check = program
    .command('verify')
    .description("Check a report's signature and, given its project, every figure")
    .argument('<report.pdf>')
    .option('--project <project>', 'also check the data and the trail, and recompute the figures')
    .addOption(jsonFlag());
  withExamples(check, 'verify report.pdf --project loans.evenhand').action(verify);
}
