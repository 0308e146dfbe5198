import type { Command } from 'commander';
import { EvenhandError } from '../../../../shared/errors';
import { countOf, formatCount } from '../../../../shared/format';
import { settledSentence } from '../../../../shared/presentation/answer';
import { facts, tableBlock, type Block } from '../../../../shared/presentation/blocks';
import { caseTable, problemTable } from '../../../../shared/presentation/case-tables';
import { settlementSentence } from '../../../../shared/presentation/verdict-summary';
import type { Audit, ReturnedLabels } from '../../../../shared/project';
import type { Workbench } from '../../../workbench/workbench';
import { forceFlag, jsonFlag, withExamples, withFlags, type Flags } from '../flags/definitions';
import { readOptionsFrom } from '../flags/settings';
import { numberFlag } from '../flags/values';
import { mapped } from '../projects';
import { withWorkbench } from '../session';
import { printAnswer, say, sayWarnings } from '../terminal';

function progressSentence({ tally: { supplied, random, chosen, open }, settings }: Audit): string {
  const others = supplied > 0 ? ` It also has ${countOf(supplied, 'supplied outcome')}.` : '';
  return `The project has ${countOf(random + chosen, 'label')} of the ${formatCount(settings.plan.labelBudget)} planned, and ${countOf(open, 'open case')}.${others}`;
}

/** Where the audit stands, once there are labels to judge by. It takes a fit, which a script's JSON need not wait for. */
async function saySettlement(workbench: Workbench, project: string, { json }: Flags): Promise<void> {
  const { settings, tally } = mapped(await workbench.call('project.view', { project })).audit;
  if (json || tally.random + tally.chosen === 0) return;
  try {
    const answer = await workbench.call('results.answer', { project });
    const results =
      !answer &&
      settings.mapping.kind === 'binary' &&
      (await workbench.call('results.fairness', { project }));
    const sentence = answer ? settledSentence(answer, settings) : results && settlementSentence(results);
    if (sentence) say(sentence);
  } catch (error) {
    // Labelling goes on under settings that give no figures.
    if (!(error instanceof EvenhandError) || error.code !== 'bad-request') throw error;
    say(`Warning: ${error.message}`);
  }
}

async function next(project: string, flags: Flags & { count: number; out?: string }): Promise<void> {
  const { count, out: file, force: overwrite } = flags;
  await withWorkbench(async (workbench) => {
    await saySettlement(workbench, project, flags);
    if (file !== undefined) {
      const { cases } = await workbench.call('labels.exportRequests', { project, count, file, overwrite });
      say(
        `Wrote ${countOf(cases, 'case')} to ${file}.${cases > 0 ? ' Fill in its outcome column, or write "not found" there.' : ''}`,
      );
    }
    const cases = await workbench.call('labels.next', { project, count });
    const json = cases.map(({ id, fields }) => ({
      id,
      ...(fields.length > 0 && {
        fields: Object.fromEntries(fields.map(({ column, value }) => [column, value])),
      }),
    }));
    if (file === undefined || flags.json)
      printAnswer(flags, { cases: json }, () => [
        tableBlock(caseTable(`${countOf(cases.length, 'case')} to label`, cases)),
      ]);
    if (cases.length < count) {
      say(
        'No more cases can be asked for: the rest are answered already, or lie where no outcomes are seen.',
      );
    }
    say(progressSentence(mapped(await workbench.call('project.view', { project })).audit));
  });
}

function reviewBlocks({
  outcomes,
  notFound,
  unchanged,
  blank,
  unrequested,
  excluded,
  problems,
}: ReturnedLabels): Block[] {
  const counts: [string, number][] = [
    ...outcomes.map(({ outcome, rows }): [string, number] => [`New, "${outcome}"`, rows]),
    ['File not found', notFound],
    ['Already recorded', unchanged],
    ['Left empty, still open', blank],
    ['Never asked for, so counted as supplied', unrequested],
    ['Kept but not used, since the row is left out', excluded],
  ];
  const found = counts.filter(([, rows]) => rows > 0);
  return [
    ...(found.length > 0 ? [facts(found.map(([label, rows]) => [label, formatCount(rows)]))] : []),
    ...(problems.length > 0 ? [tableBlock(problemTable(problems))] : []),
  ];
}

async function label(project: string, file: string, flags: Flags & { dryRun?: boolean }): Promise<void> {
  const input = { project, file, options: readOptionsFrom(flags) };
  await withWorkbench(async (workbench) => {
    const review = await workbench.call('labels.previewReturned', input);
    printAnswer(flags, review, () => reviewBlocks(review));
    // A file with problems goes on to be refused, with the exit status that says so.
    if (flags.dryRun && review.problemCount === 0) return say('Nothing was applied.');
    const { audit } = mapped(
      await workbench.call('labels.applyReturned', { ...input, sha256: review.sha256 }),
    );
    sayWarnings(audit.warnings);
    const isNew = review.outcomes.length > 0 || review.notFound > 0;
    say(`${isNew ? 'Applied.' : 'The file holds no new answer.'} ${progressSentence(audit)}`);
    await saySettlement(workbench, project, flags);
  });
}

export function addLabelCommands(program: Command): void {
  const ask = program
    .command('next')
    .description('List the cases to label; asking again gives the same open ones')
    .argument('<project>')
    .addOption(numberFlag('--count <cases>', 'how many').default(10))
    .option(
      '--out <file>',
      'write them as a request list, CSV or XLSX, with only the columns named by --show',
    )
    .addOption(jsonFlag())
    .addOption(forceFlag());
  withExamples(ask, 'next loans.evenhand --count 50 --out requests.xlsx').action(next);

  const apply = program
    .command('label')
    .description('Apply a file of outcomes, all or nothing')
    .argument('<project>')
    .argument('<labels>', 'a file with the columns id and outcome')
    .option('--dry-run', 'only show what would be applied')
    .addOption(jsonFlag());
  withExamples(withFlags(apply, 'Reading the file'), 'label loans.evenhand requests.xlsx').action(label);
}
