import type { Command } from 'commander';
import { requireDistinct } from '../../../store/whole-file';
import { isSmallFile } from '../../../workbench/brief-tasks';
import { printFigures } from '../figures';
import { forceFlag, jsonFlag, withExamples, withFlags, type Flags } from '../flags/definitions';
import { requireGroups } from '../flags/groups';
import { usageError } from '../flags/values';
import { withTemporaryProject } from '../projects';
import { withWorkbench } from '../session';
import { prepareReport, tryIdentity, writeReport } from '../signing';

interface OneShotFlags extends Flags {
  report?: string;
  identity?: string;
}

async function runOnce(file: string, flags: OneShotFlags, view: 'usual' | 'assessment'): Promise<void> {
  if ((flags.report === undefined) !== (flags.identity === undefined)) {
    throw usageError(
      '--report and --identity go together. To make an identity, run: evenhand identity me.p12 --name NAME',
    );
  }
  if (view === 'usual') requireGroups(flags);
  const order = flags.report === undefined ? null : await prepareReport(flags.report, flags);
  if (order) await requireDistinct(order, file);
  await withWorkbench(async (workbench) => {
    // Unlocking is slow by design, and is worth doing twice only where a slip would wait for a long import.
    if (order && !isSmallFile(file)) await tryIdentity(workbench, order);
    await withTemporaryProject(workbench, file, flags, async (project) => {
      const signed = order && (await writeReport(workbench, project.path, order));
      await printFigures(workbench, project, flags, view, signed);
    });
  });
}

function oneShot(program: Command, name: string, description: string): Command {
  return program
    .command(name)
    .description(description)
    .argument('<file>', 'CSV, TSV, XLSX, Parquet or JSON Lines')
    .addOption(jsonFlag())
    .option('--report <out.pdf>', 'also write a signed report')
    .option('--identity <id.p12>', 'the identity that signs it')
    .addOption(forceFlag());
}

export function addAuditCommands(program: Command): void {
  const audit = oneShot(program, 'audit', 'Audit a scored file in one go, keeping nothing');
  withFlags(
    audit,
    'The model',
    'Cases and groups',
    'Reading the file',
    'Analysis',
    'The plan',
    "The report's text",
  );
  withExamples(
    audit,
    'audit compas.csv --score decile_score --threshold 5 --outcome two_year_recid \\\n      --favourable negative --group race=Caucasian --event reoffend',
    'audit loans.xlsx --decision status=Approved --favourable positive --group sex --group age --cuts age=62 --json',
  ).action((file: string, flags: OneShotFlags) => runOnce(file, flags, 'usual'));

  const assess = oneShot(
    program,
    'assess',
    "Assess any classifier's accuracy, calibration, confusion and cost",
  );
  withFlags(
    assess,
    'A model with classes',
    'The question',
    'The model',
    'Cases and groups',
    'Reading the file',
  );
  withFlags(assess, 'Analysis', 'The plan', "The report's text");
  withExamples(
    assess,
    'assess grades.csv --truth grade --predicted model_grade --confidence confidence',
    'assess tiers.csv --truth tier --probabilities p_ --costs costs.csv --compare High --compare Low --json',
  ).action((file: string, flags: OneShotFlags) => runOnce(file, flags, 'assessment'));
}
