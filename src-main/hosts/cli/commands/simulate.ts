import { Option, type Command } from 'commander';
import { PLANNED_FIGURES, type PlannedFigure } from '../../../../shared/figures';
import { classReplayBlocks } from '../../../../shared/presentation/class-replay';
import { fairnessReplayBlocks } from '../../../../shared/presentation/replay';
import { REPLAY_METHODS } from '../../../../shared/replay';
import {
  CLASS_STRATEGIES,
  FAIRNESS_STRATEGIES,
  type ClassStrategy,
  type FairnessStrategy,
  type Method,
} from '../../../../shared/settings';
import { jsonFlag, withExamples, withFlags, type Flags } from '../flags/definitions';
import { requireGroups } from '../flags/groups';
import { hasClassFlags } from '../flags/mapping';
import { listFlag, numberFlag, toNumber, usageError } from '../flags/values';
import { withTemporaryProject } from '../projects';
import { withWorkbench } from '../session';
import { printAnswer, sayWarnings } from '../terminal';
import { withoutCharts } from '../text-blocks';
import { unreportedSettings } from '../unreported-settings';

interface SimulateFlags extends Flags {
  strategy?: ClassStrategy[];
  runs?: number;
  budgets?: number[];
  methods?: Method[];
  figures?: PlannedFigure[];
}

function fairnessStrategies(strategy: ClassStrategy[] | undefined): FairnessStrategy[] | undefined {
  const isKnown = (name: string): name is FairnessStrategy =>
    FAIRNESS_STRATEGIES.some((known) => known === name);
  // For gaps, `thompson` is another name for the default, which scripts may use.
  const names = strategy?.map((name) => (name === 'thompson' ? 'default' : name));
  if (!names || names.every(isKnown)) return names && [...new Set(names)];
  throw usageError(
    `For gaps between groups, --strategy is ${FAIRNESS_STRATEGIES.join(' or ')}. The others need a --task.`,
  );
}

async function simulate(file: string, { strategy, ...flags }: SimulateFlags): Promise<void> {
  const ofGaps = !hasClassFlags(flags) && !flags.compare && (flags.task ?? 'fairness') === 'fairness';
  if (ofGaps) requireGroups(flags);
  const strategies = ofGaps ? fairnessStrategies(strategy) : undefined;
  const { runs, budgets, figures, methods = flags.method && [flags.method] } = flags;
  await withWorkbench((workbench) =>
    withTemporaryProject(workbench, file, flags, async ({ path: project, audit }) => {
      const { mapping, labelling } = audit.settings;
      const { question } = labelling;
      sayWarnings(unreportedSettings(mapping));
      if (question.task === 'fairness') {
        const request = { runs, budgets, figures, methods, strategies };
        const replay = await workbench.call('replay.fairness', { project, request });
        return printAnswer(flags, replay, () => fairnessReplayBlocks(replay));
      }
      const request = { runs, question, strategies: strategy ?? ['default' as const] };
      const replay = await workbench.call('replay.classes', { project, request });
      printAnswer(flags, replay, () => withoutCharts(classReplayBlocks(replay, mapping)));
    }),
  );
}

export function addSimulateCommand(program: Command): void {
  const budgets = new Option(
    '--budgets <labels>',
    'for gaps: the numbers of labels to try (default: 10,40,100,200)',
  );
  const command = program
    .command('simulate')
    .description('Replay labelling strategies on a fully labelled file')
    .argument('<file>')
    .addOption(numberFlag('--runs <count>', 'replays of each (default: 20 for gaps, 100 for a --task)'))
    .addOption(listFlag('--strategy <names>', 'the strategies to compare', CLASS_STRATEGIES))
    .addOption(budgets.argParser((text) => text.split(',').map(toNumber)))
    .addOption(listFlag('--methods <names>', 'for gaps: the estimators to compare', REPLAY_METHODS))
    .addOption(listFlag('--figures <names>', 'for gaps: the figures to score', PLANNED_FIGURES))
    .addOption(jsonFlag());
  withFlags(
    command,
    'The model',
    'A model with classes',
    'The question',
    'Cases and groups',
    'Reading the file',
    'Analysis',
  );
  withExamples(
    command,
    'simulate scored.csv --score risk --outcome defaulted --favourable negative --group sex --budgets 40,100',
    'simulate grades.csv --truth grade --probabilities p_ --task least-accurate --top 3 --strategy default,random',
  ).action(simulate);
}
