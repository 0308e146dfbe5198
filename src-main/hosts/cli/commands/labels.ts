import type { Command } from 'commander';
import { EvenhandError } from '../../../../shared/errors';
import { countOf, formatCount } from '../../../../shared/format';
import { LIST_COLUMNS } from '../../../../shared/outcomes';
import { agreementSentence } from '../../../../shared/presentation/agreement';
import { settledSentence } from '../../../../shared/presentation/answer';
import { facts, tableBlock, type Block } from '../../../../shared/presentation/blocks';
import { caseTable, problemTable } from '../../../../shared/presentation/case-tables';
import { settlementSentence } from '../../../../shared/presentation/verdict-summary';
import type { Audit, ReturnedLabels } from '../../../../shared/project';
import type { Workbench } from '../../../workbench/workbench';
import { forceFlag, jsonFlag, withExamples, withFlags, type Flags } from '../flags/definitions';
import { readOptionsFrom } from '../flags/settings';
import { numberFlag, usageError } from '../flags/values';
import { mapped } from '../projects';
import { withWorkbench } from '../session';
import { printAnswer, say, sayWarnings } from '../terminal';
import { addCorrectionCommands, agreementJson } from './corrections';

type ReadingFlags = Flags & { secondReading?: true; reader?: string };

const USUAL_COUNT = 10;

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

function secondProgress({ tally }: Audit): string {
  const { drawn = 0, open = 0 } = tally.secondReading ?? {};
  return `Of ${countOf(drawn, 'case')} drawn for the second reader, ${countOf(open, 'is', 'are')} open.`;
}

async function next(project: string, flags: ReadingFlags & { count?: number; out?: string }): Promise<void> {
  const { out: file, force: overwrite } = flags;
  const second = flags.secondReading && {};
  await withWorkbench(async (workbench) => {
    if (!second) await saySettlement(workbench, project, flags);
    const count =
      flags.count ?? (second ? (await workbench.call('labels.drawSecond', { project })).cases : USUAL_COUNT);
    if (second && count === 0 && flags.count === undefined) {
      printAnswer(flags, { cases: [] }, () => []);
      return say('The usual share has been read twice, so no list was made. To draw more, give --count.');
    }
    if (file !== undefined) {
      const { cases } = await workbench.call('labels.exportRequests', {
        project,
        count,
        second,
        file,
        overwrite,
      });
      say(
        `Wrote ${countOf(cases, 'case')} to ${file}.${cases > 0 ? ' Fill in each outcome, or write "pending" or "not found".' : ''}`,
      );
    }
    const cases = await workbench.call('labels.next', { project, count, second });
    const json = cases.map(({ id, fields, asks }) => ({
      id,
      ...(asks && { outcomes: asks.map((of) => of ?? LIST_COLUMNS.outcome) }),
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
        second
          ? 'No more cases can be drawn: every labelled one has been.'
          : 'No more cases can be asked for: the rest are answered already, or lie where no outcomes are seen.',
      );
    }
    say(
      (second ? secondProgress : progressSentence)(
        mapped(await workbench.call('project.view', { project })).audit,
      ),
    );
  });
}

function reviewBlocks({
  outcomes,
  notFound,
  pending,
  passedOver,
  unchanged,
  blank,
  unrequested,
  excluded,
  problems,
}: ReturnedLabels): Block[] {
  const counts: [string, number][] = [
    ...outcomes.map(({ outcome, of, rows }): [string, number] => [
      `New${of === undefined ? '' : ` for ${of}`}, "${outcome}"`,
      rows,
    ]),
    ['File not found', notFound],
    ['Pending', pending],
    ['Already recorded', unchanged],
    ['Left empty, still open', blank],
    ['Never asked for, so counted as supplied', unrequested],
    ['Kept but not used, since the row is left out', excluded],
  ];
  const found = counts.filter(([, rows]) => rows > 0);
  return [
    ...(found.length > 0 ? [facts(found.map(([label, rows]) => [label, formatCount(rows)]))] : []),
    ...(passedOver.length > 0 ? [tableBlock(problemTable(passedOver, 'Passed over'))] : []),
    ...(problems.length > 0 ? [tableBlock(problemTable(problems))] : []),
  ];
}

async function label(
  project: string,
  file: string,
  flags: ReadingFlags & { dryRun?: boolean },
): Promise<void> {
  const { secondReading, reader, dryRun } = flags;
  if (reader !== undefined && !secondReading)
    throw usageError('--reader names the second reader, and goes with --second-reading.');
  const input = { project, file, options: readOptionsFrom(flags), second: secondReading && { reader } };
  await withWorkbench(async (workbench) => {
    const review = await workbench.call('labels.previewReturned', input);
    const printReview = (more: object): void =>
      printAnswer(flags, { ...review, ...more }, () => reviewBlocks(review));
    // A second reading is printed once it is applied, with the agreement that it gives.
    const isFinal = !secondReading || dryRun === true || review.problemCount > 0;
    if (isFinal) printReview({});
    // A file with problems goes on to be refused, with the exit status that says so.
    if (dryRun && review.problemCount === 0) return say('Nothing was applied.');
    const { audit } = mapped(
      await workbench.call('labels.applyReturned', { ...input, sha256: review.sha256 }),
    );
    if (!isFinal) printReview(agreementJson(audit));
    sayWarnings(audit.warnings);
    if (review.passedOverCount > 0)
      say(`Warning: ${countOf(review.passedOverCount, 'answer was', 'answers were')} passed over.`);
    const isNew = review.outcomes.length + review.notFound + review.pending > 0;
    const applied = isNew ? 'Applied.' : 'The file holds no new answer.';
    if (secondReading)
      return say(
        [
          applied,
          secondProgress(audit),
          ...(audit.tally.secondReading?.agreements ?? []).map(agreementSentence),
        ].join(' '),
      );
    say(`${applied} ${progressSentence(audit)}`);
    await saySettlement(workbench, project, flags);
  });
}

export function addLabelCommands(program: Command): void {
  const ask = program
    .command('next')
    .description('List the cases to label; asking again gives the same open ones')
    .argument('<project>')
    .addOption(numberFlag('--count <cases>', `how many (default: ${USUAL_COUNT})`))
    .option(
      '--second-reading',
      'draw labelled cases for a second reader instead; by default a fifth, and at least 30',
    )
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
    .option('--second-reading', "these are the second reader's answers")
    .option('--reader <name>', 'who that is, for the trail')
    .option('--dry-run', 'only show what would be applied')
    .addOption(jsonFlag());
  withExamples(withFlags(apply, 'Reading the file'), 'label loans.evenhand requests.xlsx').action(label);
  addCorrectionCommands(program);
}
