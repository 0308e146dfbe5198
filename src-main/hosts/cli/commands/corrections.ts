import type { Command } from 'commander';
import { agreementSentence, disagreementTable } from '../../../../shared/presentation/agreement';
import { paragraph, tableBlock } from '../../../../shared/presentation/blocks';
import { when } from '../../../../shared/presentation/tables';
import type { Audit } from '../../../../shared/project';
import { yesOrNo } from '../../../importing/values/spelling';
import { jsonFlag, withExamples, type Flags } from '../flags/definitions';
import { usageError } from '../flags/values';
import { mapped } from '../projects';
import { withWorkbench } from '../session';
import { printAnswer, say } from '../terminal';

/** Under the keys that `results` uses. */
export function agreementJson({ tally }: Audit): object {
  const agreements = tally.secondReading?.agreements ?? [];
  const otherOutcomes = agreements.flatMap(({ of, ...agreement }) =>
    of === undefined ? [] : { name: of, agreement },
  );
  return { agreement: agreements.find(({ of }) => of === undefined) ?? null, otherOutcomes };
}

async function listDisagreements(project: string, flags: Flags): Promise<void> {
  await withWorkbench(async (workbench) => {
    const { audit } = mapped(await workbench.call('project.view', { project }));
    const found = await workbench.call('labels.disagreements', { project });
    const sentences = (audit.tally.secondReading?.agreements ?? []).map(agreementSentence);
    printAnswer(
      flags,
      { ...agreementJson(audit), disagreements: found.map(({ row: _, ...each }) => each) },
      () => [
        paragraph(sentences.join(' ') || 'No case has been read twice.'),
        ...when(found.length > 0, tableBlock(disagreementTable(found, audit.settings.mapping))),
      ],
    );
  });
}

async function correct(
  project: string,
  caseId: string,
  given: string | undefined,
  flags: { reason: string; of?: string; takeBack?: boolean },
): Promise<void> {
  const { reason, of, takeBack = false } = flags;
  if (takeBack === (given !== undefined)) throw usageError('Give either the right outcome, or --take-back.');
  await withWorkbench(async (workbench) => {
    const { mapping } = mapped(await workbench.call('project.view', { project })).audit.settings;
    const said = mapping.kind === 'binary' && /^\p{L}+$/u.test(given ?? '') ? yesOrNo(given ?? '') : null;
    const outcome = said === null ? (given ?? null) : said ? 'positive' : 'negative';
    const { head } = await workbench.call('labels.correct', {
      project,
      row: { id: caseId },
      of,
      outcome,
      reason,
    });
    say(`Recorded as entry ${head.entry} of the trail.`);
  });
}

export function addCorrectionCommands(program: Command): void {
  program
    .command('disagreements')
    .description('List the cases on which two readers differ')
    .argument('<project>')
    .addOption(jsonFlag())
    .action(listDisagreements);

  const command = program
    .command('correct')
    .description("Correct one case's label, or rule on a disagreement")
    .argument('<project>')
    .argument('<case>', 'its identifier')
    .argument('[outcome]', 'yes or no, or a class')
    .requiredOption('--reason <text>', 'why, for the trail')
    .option('--of <name>', 'an outcome other than the main one')
    .option('--take-back', 'withdraw the answer, and give none in its place');
  withExamples(command, 'correct loans.evenhand L-00274 no --reason "The charge-off was reversed"').action(
    correct,
  );
}
