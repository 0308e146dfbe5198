import type { ForecastRequest, Scenario } from '../../shared/forecast';
import type { Params } from '../../shared/methods';
import type { UnusableRow } from '../../shared/population';
import type { ClassReplayRequest, FairnessReplayRequest } from '../../shared/replay';
import type { Comparison, Mapping, Settings } from '../../shared/settings';
import type { ReadOptions } from '../../shared/source';
import type { AuditInput, BinaryInput } from '../engines/input';
import { forecastLabels } from '../engines/planner/forecast';
import { forecastScenario } from '../engines/planner/scenario';
import { replayClassRuns, type ClassRun } from '../engines/replay/class-runs';
import { summariseClassReplay } from '../engines/replay/class-summary';
import { replayFairnessRuns } from '../engines/replay/gap-runs';
import { listValues } from '../importing/column-values';
import { readCostMatrix } from '../importing/cost-matrix';
import { hmdaSettings } from '../importing/hmda/ready-settings';
import { listUnusable } from '../importing/map-cases';
import { previewColumns, previewFile, surveyFile } from '../importing/preview';
import { describeScore } from '../importing/score-column';
import type { ParentPort } from '../jobs/engine-process';
import type { ReportProgress } from '../jobs/protocol';
import { serveTasks } from '../jobs/serve-tasks';
import { analyseOnce, withProjectWarnings, type AnalysisOrder } from './analysis';
import { countersign, previewReport, renderReport, verifyFiles } from './evidence/report-tasks';
import { readReturnedFile } from './labelling/read-returned';
import { carryLabels } from './next-year/carry-labels';
import { pairsTable } from './pairs-table';
import { binRows } from './project/binned-rows';
import { importFile } from './project/import-file';
import { findDataFault, readImported, readProject, requireSettings } from './project/project-reader';
import { progressOf } from './stages';

interface FileInput {
  file: string;
  options: ReadOptions;
}

interface Runs<Input, Request, Run = number> {
  input: Input;
  request: Request;
  runs: Run[];
}

type ScoreQuery = { project: string; column: string } & Parameters<typeof describeScore>[2];
type CostsFile = FileInput & { classes: string[] } & Pick<Mapping, 'decimalMark'>;
type IdentityModule = typeof import('../report/signing/identity');

function task<Input, Output>(run: (input: Input, report: ReportProgress) => Output): typeof run {
  return run;
}

/** Everything that may take longer than a frame. */
export const TASKS = {
  importFile,
  previewFile: task(({ file, options }: FileInput) => previewFile(file, options)),
  previewColumns: task((project: string) =>
    readImported(project, ({ rows, imported }) => previewColumns(rows, imported.answerKey)),
  ),
  surveyFile: task(({ file, options }: FileInput) => surveyFile(file, options)),
  listValues: task(({ project, chosen, ...codes }: Params<'project.columnValues'>) =>
    readProject(project, ({ rows }) => listValues(rows, chosen, codes)),
  ),
  hmdaSettings: task((project: string) => readProject(project, ({ rows }) => hmdaSettings(rows))),
  describeScore: task(({ project, column, ...reading }: ScoreQuery) =>
    readImported(project, ({ rows }) => describeScore(rows, column, reading)),
  ),
  binRows: task(({ project, settings }: { project: string; settings: Settings }, report) =>
    readImported(project, ({ rows }) => binRows(rows, settings, report)),
  ),
  findDataFault: task((project: string) => readImported(project, findDataFault)),
  unusableRows: task(({ project, most }: { project: string; most: number }) =>
    readProject(project, ({ rows, history }) => {
      const found: UnusableRow[] = [];
      for (const row of listUnusable(rows, requireSettings(history))) if (found.push(row) >= most) break;
      return found;
    }),
  ),
  pairsTable: task((project: string) => readProject(project, pairsTable)),
  readReturnedFile,
  carryLabels,
  readCosts: task(({ file, options, classes, decimalMark }: CostsFile) =>
    readCostMatrix(file, options, classes, decimalMark),
  ),

  results: task((order: AnalysisOrder, report) =>
    withProjectWarnings(order, analyseOnce(order, report).results()),
  ),
  assessment: task((order: AnalysisOrder, report) =>
    withProjectWarnings(order, analyseOnce(order, report).assessment()),
  ),
  sensitivity: task((order: AnalysisOrder, report) =>
    analyseOnce(order, report).sensitivity(progressOf('sensitivity', report)),
  ),
  answer: task(
    (order: AnalysisOrder, report) => order.question && analyseOnce(order, report).answer(order.question),
  ),
  compare: task(({ order, comparison }: { order: AnalysisOrder; comparison: Comparison }, report) =>
    analyseOnce(order, report).compare(comparison),
  ),

  forecastLabels: task(({ input, request }: { input: BinaryInput; request: ForecastRequest }, report) =>
    forecastLabels(input, request, progressOf('forecast', report)),
  ),
  forecastScenario: task((scenario: Scenario) => forecastScenario(scenario)),
  replayFairnessRuns: task(({ input, request, runs }: Runs<BinaryInput, FairnessReplayRequest>, report) =>
    replayFairnessRuns(input, request, runs, progressOf('replay', report)),
  ),
  replayClassRuns: task(({ input, request, runs }: Runs<AuditInput, ClassReplayRequest>, report) =>
    replayClassRuns(input, request, runs, progressOf('replay', report)),
  ),
  summariseClassReplay: task(({ input, request, runs }: Runs<AuditInput, ClassReplayRequest, ClassRun[]>) =>
    summariseClassReplay(input, request, runs),
  ),

  previewReport,
  renderReport,
  verifyFiles,
  countersign,
  readReport: task(async (pdf: Uint8Array) => {
    const { verification, contents } = await (
      await import('../report/signing/verify-report')
    ).verifyReport(pdf);
    return { verification, evidence: contents?.evidence };
  }),
  createIdentity: task(async (holder: Parameters<IdentityModule['createIdentity']>[0]) =>
    (await import('../report/signing/identity')).createIdentity(holder, new Date()),
  ),
  inspectIdentity: task(async ({ pkcs12, passphrase }: { pkcs12: Uint8Array; passphrase: string }) =>
    (await import('../report/signing/identity')).inspectIdentity(pkcs12, passphrase, new Date()),
  ),
};

export type EngineTasks = typeof TASKS;

export function serveEngineTasks(port: ParentPort): void {
  serveTasks(port, TASKS);
}
