import type { ForecastRequest, Scenario } from '../../shared/forecast';
import type { UnusableRow } from '../../shared/population';
import type { Table } from '../../shared/presentation/blocks';
import type { ClassReplayRequest, FairnessReplayRequest } from '../../shared/replay';
import type { Results } from '../../shared/results';
import type { ClassQuestion, Comparison, Mapping, Settings } from '../../shared/settings';
import type { ReadOptions } from '../../shared/source';
import { answerQuestion, compareSlices } from '../engines/classes/answer';
import { assessClasses } from '../engines/classes/assess';
import type { ClassInput } from '../engines/classes/input';
import { replayClassRuns, type ClassRun } from '../engines/classes/replay';
import { summariseClassReplay } from '../engines/classes/replay-summary';
import { analyseFairness } from '../engines/fairness/analyse';
import { forecastLabels } from '../engines/fairness/forecast';
import { forecastScenario } from '../engines/fairness/forecast-scenario';
import type { FairnessInput } from '../engines/fairness/input';
import type { Effort } from '../engines/fairness/posterior/posterior';
import { replayFairnessRuns } from '../engines/fairness/replay';
import { analyseSensitivity } from '../engines/fairness/sensitivity';
import { readCostMatrix } from '../importing/cost-matrix';
import { previewColumns, previewFile } from '../importing/preview';
import { describeScore } from '../importing/score-column';
import { listUnusable } from '../importing/unusable-rows';
import type { ParentPort } from '../jobs/engine-process';
import type { ReportProgress } from '../jobs/protocol';
import { serveTasks } from '../jobs/serve-tasks';
import { previewReport, renderReport, verifyWithProject } from './evidence/report-tasks';
import { readReturnedFile } from './labelling/read-returned';
import { binRows } from './project/bin-rows';
import { importFile } from './project/import-file';
import { findDataFault, readProject, requireSettings } from './project/project-reader';
import { progressOf } from './stages';

interface FileInput {
  file: string;
  options: ReadOptions;
}

type IdentityModule = typeof import('../report/signing/identity');

function task<Input, Output>(run: (input: Input, report: ReportProgress) => Output): typeof run {
  return run;
}

/** Everything that may take longer than a frame. */
const TASKS = {
  importFile,
  previewFile: task(({ file, options }: FileInput) => previewFile(file, options)),
  previewColumns: task((project: string) => readProject(project, ({ rows }) => previewColumns(rows))),
  describeScore: task(
    ({
      project,
      column,
      ...reading
    }: { project: string; column: string } & Parameters<typeof describeScore>[2]) =>
      readProject(project, ({ rows }) => describeScore(rows, column, reading)),
  ),
  binRows: task(({ project, settings }: { project: string; settings: Settings }, report) =>
    readProject(project, ({ rows }) => binRows(rows, settings, report)),
  ),
  findDataFault: task((project: string) => readProject(project, findDataFault)),
  unusableRows: task(({ project, most }: { project: string; most: number }) =>
    readProject(project, ({ rows, history }) => {
      const found: UnusableRow[] = [];
      for (const row of listUnusable(rows, requireSettings(history))) if (found.push(row) >= most) break;
      return found;
    }),
  ),
  readReturnedFile,
  readCosts: task(
    ({
      file,
      options,
      classes,
      decimalMark,
    }: FileInput & { classes: string[] } & Pick<Mapping, 'decimalMark'>) =>
      readCostMatrix(file, options, classes, decimalMark),
  ),

  analyseFairness: task(({ input, effort }: { input: FairnessInput; effort: Effort }, report) =>
    analyseFairness(input, effort, progressOf('fairness', report)),
  ),
  analyseSensitivity: task(({ input, results }: { input: FairnessInput; results: Results }, report) =>
    analyseSensitivity(input, results, progressOf('sensitivity', report)),
  ),
  forecastLabels: task(({ input, request }: { input: FairnessInput; request: ForecastRequest }, report) =>
    forecastLabels(input, request, progressOf('forecast', report)),
  ),
  forecastScenario: task((scenario: Scenario) => forecastScenario(scenario)),
  replayFairnessRuns: task(
    (
      { input, request, runs }: { input: FairnessInput; request: FairnessReplayRequest; runs: number[] },
      report,
    ) =>
      replayFairnessRuns(
        input.pool,
        input.labels,
        request,
        input.analysis,
        runs,
        progressOf('replay', report),
      ),
  ),

  assessClasses: task((input: ClassInput, report) => assessClasses(input, progressOf('assessment', report))),
  answerQuestion: task(({ input, question }: { input: ClassInput; question: ClassQuestion }) =>
    answerQuestion(input, question),
  ),
  compareSlices: task(({ input, comparison }: { input: ClassInput; comparison: Comparison }) =>
    compareSlices(input, comparison),
  ),
  replayClassRuns: task(
    ({ input, request, runs }: { input: ClassInput; request: ClassReplayRequest; runs: number[] }, report) =>
      replayClassRuns(input, request, runs, progressOf('replay', report)),
  ),
  summariseClassReplay: task(
    ({ input, request, runs }: { input: ClassInput; request: ClassReplayRequest; runs: ClassRun[][] }) =>
      summariseClassReplay(input, request, runs),
  ),

  previewReport,
  renderReport,
  verifyWithProject,
  createIdentity: task(async (holder: Parameters<IdentityModule['createIdentity']>[0]) =>
    (await import('../report/signing/identity')).createIdentity(holder, new Date()),
  ),
  inspectIdentity: task(async ({ pkcs12, passphrase }: { pkcs12: Uint8Array; passphrase: string }) =>
    (await import('../report/signing/identity')).inspectIdentity(pkcs12, passphrase, new Date()),
  ),
  encodeTable: task(async ({ table, format }: { table: Table; format: 'csv' | 'xlsx' }) =>
    (await import('../report/tables/encode-table')).encodeTable(table, format),
  ),
};

export type EngineTasks = typeof TASKS;

export function serveEngineTasks(port: ParentPort): void {
  serveTasks(port, TASKS);
}
