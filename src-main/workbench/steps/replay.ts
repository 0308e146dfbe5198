import { EvenhandError } from '../../../shared/errors';
import { formatCount } from '../../../shared/format';
import type { Settings } from '../../../shared/settings';
import { requireBinary } from '../../engines/input';
import { summariseFairnessReplay } from '../../engines/replay/gap-summary';
import { loadProject, runTask, type Context, type Handlers } from '../context';
import { tallyLabels } from '../labelling/tally';
import { auditInput, declaredUnseenSide, requireWholeRows, type AuditState } from '../project/audit-state';

function withAnswerKey(settings: Settings, column: string): Settings {
  const { mapping } = settings;
  return {
    ...settings,
    mapping:
      mapping.kind === 'binary'
        ? { ...mapping, outcome: { column, positive: 'positive' } }
        : { ...mapping, truth: column },
  };
}

async function fullyLabelled(context: Context, path: string): Promise<AuditState> {
  const project = await loadProject(context, path);
  const { answerKey } = project.imported;
  let state = project.state();
  requireWholeRows(state, 'A replay');
  if (answerKey !== null) {
    const settings = withAnswerKey(state.settings, answerKey);
    state = { ...state, binned: await runTask(context, 'binRows', { project: project.path, settings }) };
  }
  if (declaredUnseenSide(state)) {
    throw new EvenhandError(
      'bad-request',
      'A replay needs the outcome of every case, and the settings say that some can never be seen.',
      { setting: 'observable' },
    );
  }
  const { supplied, random, chosen } = tallyLabels(state);
  const { analysed } = state.binned.summary;
  if (supplied + random + chosen === analysed) return state;
  throw new EvenhandError(
    'bad-request',
    `A replay needs the outcome of every case, and ${formatCount(analysed - supplied - random - chosen)} of ${formatCount(analysed)} have none. Use a fully labelled file, or exclude the rows with no outcome.`,
    { setting: 'outcome' },
  );
}

/** Each run is seeded by its number alone, so the outcome does not depend on the number of cores. */
async function onAllCores<Run>(
  context: Context,
  runs: number,
  replay: (context: Context, runs: number[]) => Promise<Run[]>,
): Promise<Run[][]> {
  const parts = Math.min(runs, context.engines.size);
  const shares = new Array<number>(parts).fill(0);
  const failed = new AbortController();
  const signal = AbortSignal.any([context.control.signal, failed.signal]);
  const replays = shares.map((_, part) => {
    const [from, to] = [part, part + 1].map((edge) => Math.floor((edge * runs) / parts));
    const report: Context['control']['report'] = ({ stage, share }) => {
      shares[part] = share;
      context.control.report({ stage, share: shares.reduce((sum, each) => sum + each) / parts });
    };
    return replay(
      { ...context, control: { signal, report } },
      Array.from({ length: to - from }, (_, run) => from + run),
    );
  });
  try {
    return await Promise.all(replays);
  } finally {
    failed.abort();
  }
}

export const replayHandlers: Handlers<'replay'> = {
  async 'replay.fairness'({ project, request }, context) {
    const input = requireBinary(auditInput(await fullyLabelled(context, project)));
    const runs = await onAllCores(context, request.runs, (part, runs) =>
      runTask(part, 'replayFairnessRuns', { input, request, runs }),
    );
    return summariseFairnessReplay(input, request, runs.flat());
  },

  async 'replay.classes'({ project, request }, context) {
    const input = { ...auditInput(await fullyLabelled(context, project)), question: request.question };
    const runs = await onAllCores(context, request.runs, (part, runs) =>
      runTask(part, 'replayClassRuns', { input, request, runs }),
    );
    return runTask(context, 'summariseClassReplay', { input, request, runs });
  },
};
