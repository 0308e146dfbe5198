import type { Assessment } from '../../../shared/assessment';
import { isAmountsOnly, withoutDecisions } from '../../../shared/controls';
import { answerBlocks } from '../../../shared/presentation/answer';
import { answeredQuestions } from '../../../shared/presentation/answered-questions';
import { assessmentSections } from '../../../shared/presentation/assessment';
import { headed, heading, type Block } from '../../../shared/presentation/blocks';
import { groupSummary, summaryBlocks } from '../../../shared/presentation/summary';
import { shortened } from '../../../shared/presentation/tables';
import { readingBlocks } from '../../../shared/presentation/verdict-summary';
import type { Audit } from '../../../shared/project';
import type { Evidence } from '../../../shared/report';
import type { Results } from '../../../shared/results';
import type { BinaryMapping } from '../../../shared/settings';
import type { Workbench } from '../../workbench/workbench';
import type { Flags } from './flags/definitions';
import { withRepeatWarnings } from './flags/repeats';
import { analysisFrom } from './flags/settings';
import type { MappedProject } from './projects';
import { printAnswer, readBackBlocks, sayWarnings } from './terminal';
import { withoutCharts } from './text-blocks';
import { unreportedSettings } from './unreported-settings';

const CLASSES_SHOWN = 20;

function resultBlocks(results: Results, mapping: BinaryMapping): Block[] {
  const summary = groupSummary({ results, mapping });
  const told = summary.findings.map(({ text }) => text);
  return withoutCharts([
    heading('Findings'),
    ...summaryBlocks(summary),
    ...readingBlocks(results),
    ...answeredQuestions({ results, mapping }, told).flatMap(({ title, body, details }) =>
      headed(title, [
        ...body,
        ...headed(
          'In more detail',
          details.filter(({ type }) => type !== 'heading'),
        ),
      ]),
    ),
  ]);
}

function assessmentBlocks(assessment: Assessment, { settings }: Audit): Block[] {
  return assessmentSections(assessment, settings).flatMap(({ title, blocks }) => [
    heading(title),
    ...withoutCharts(blocks).map((block) =>
      shortened(block, CLASSES_SHOWN, CLASSES_SHOWN, '--json has them all.'),
    ),
  ]);
}

/** Prints the figures that were `signed`, or else works them out. Analysis flags apply to this answer only. */
export async function printFigures(
  workbench: Workbench,
  { path: project, audit }: MappedProject,
  flags: Flags,
  view: 'usual' | 'assessment',
  signed: Pick<Evidence, 'results' | 'assessment'> | null = null,
): Promise<void> {
  const { mapping } = audit.settings;
  const analysis = { ...audit.settings.analysis, ...analysisFrom(flags) };
  if (mapping.kind === 'binary' && view === 'usual') {
    const results = signed?.results ?? (await workbench.call('results.fairness', { project, analysis }));
    const answer = await workbench.call('results.answer', { project, analysis });
    printAnswer(
      flags,
      {
        ...withRepeatWarnings(results),
        ...(isAmountsOnly(mapping) && withoutDecisions(results)),
        ...(answer && { answer }),
      },
      () => [
        ...readBackBlocks(audit),
        ...withoutCharts(
          answer ? answerBlocks(answer, { mapping, analysis }, results.labelled === results.rows) : [],
        ),
        ...resultBlocks(results, mapping),
      ],
    );
    return sayWarnings(results.warnings);
  }
  const found = signed?.assessment ?? (await workbench.call('results.assessment', { project, analysis }));
  const assessment = { ...found, warnings: [...found.warnings, ...unreportedSettings(mapping)] };
  const settings = { ...audit.settings, analysis };
  printAnswer(flags, withRepeatWarnings(assessment), () => [
    ...readBackBlocks(audit),
    ...assessmentBlocks(assessment, { ...audit, settings }),
  ]);
  sayWarnings(assessment.warnings);
}
