import { z } from 'zod';
import type { Answer, Assessment, ComparisonResult } from './assessment';
import { FILE_PURPOSES, type FilePurpose, type FolderListing } from './files';
import { forecastRequestSchema, scenarioSchema, type Forecast } from './forecast';
import type { AuditComparison } from './next-year';
import type { PopulationSummary, UnusableRow } from './population';
import {
  SAMPLES,
  type Disagreement,
  type OpenCase,
  type ProjectView,
  type ReturnedLabels,
  type Sample,
} from './project';
import { publicCopySchema } from './public-copy';
import { classReplaySchema, fairnessReplaySchema, type ClassReplay, type FairnessReplay } from './replay';
import type { Evidence, Signer, Verification } from './report';
import type { Results } from './results';
import type { Sensitivity } from './sensitivity';
import {
  analysisSchema,
  binaryColumn,
  columnCodesSchema,
  comparisonSchema,
  decimalMarkSchema,
  proposedSettingsSchema,
  type CostMatrix,
  type ScoreColumn,
  type Settings,
} from './settings';
import {
  readOptionsSchema,
  type ColumnsPreview,
  type ColumnValue,
  type FilePreview,
  type FileSurvey,
} from './source';
import { LABEL_MEANINGS, SKIP_REASONS, type TrailLine } from './trail';

export interface AppInfo {
  version: string;
  /** Without them the page shows its own chooser, through `files.list`. */
  nativeDialogs: boolean;
  documentsFolder: string;
  pathSeparator: string;
  /** The name that the trail records. */
  actor: string;
  /** Every project opened here, the latest first. `missing` where its file is no longer there. */
  recentProjects: { path: string; name: string; openedAt: string; sample?: Sample; missing: boolean }[];
  /** The file of the identity last made or used. */
  lastIdentity: string | null;
}

interface MethodSpec<Params extends z.ZodType, Result> {
  params: Params;
  /** Carries the type only. */
  result?: Result;
}

function returns<Result>(): <Shape extends z.ZodRawShape>(
  shape: Shape,
) => MethodSpec<z.ZodObject<Shape>, Result> {
  return (shape) => ({ params: z.object(shape) });
}

const path = z.string().min(1);
const project = { project: path };
const input = { file: path, options: readOptionsSchema.prefault({}) };
const overwrite = z.boolean().default(false);
const output = { file: path, overwrite };
const purpose = z.enum(Object.keys(FILE_PURPOSES) as FilePurpose[]);
const count = z.number().int().min(1).max(100_000);
const row = z.number().int().min(0);
const settings = proposedSettingsSchema;
/** Required when the outcome is described anew and labels have been collected. */
const meaning = z.enum(LABEL_MEANINGS).optional();
/** Names an outcome other than the main one. */
const of = z.string().optional();
/** Given for the second reading, even if empty. */
const second = z.object({ reader: z.string().trim().min(1).optional() }).optional();
const identity = z.object({ file: path, passphrase: z.string() });

const table = z.object({
  title: z.string(),
  columns: z.array(z.object({ label: z.string(), numeric: z.boolean() })),
  rows: z.array(z.array(z.union([z.string(), z.object({ text: z.string(), value: z.number().optional() })]))),
});

/** All that the page and the command line can ask of the core. A project is named by its file's path. */
export const METHOD_MAP = {
  'app.info': returns<AppInfo>()({}),
  'app.setActor': returns<null>()({ name: z.string().trim().min(1) }),
  'app.forgetProject': returns<null>()(project),
  'request.cancel': returns<null>()({ id: z.string() }),

  /** A native dialog, which has asked before it names a file to be replaced. Null if dismissed. */
  'files.choose': returns<string | null>()({ purpose, suggestedName: z.string().default('') }),
  'files.list': returns<FolderListing>()({ purpose, folder: path }),
  'files.preview': returns<FilePreview>()(input),
  'files.survey': returns<FileSurvey>()(input),
  /** CSV or XLSX, by the file's extension. */
  'files.saveTable': returns<null>()({ ...output, table }),
  'files.saveChart': returns<null>()({ ...output, base64: z.base64() }),

  /** `like` is the project that it is about to follow, and so must not replace. */
  'project.create': returns<ProjectView>()({ ...project, ...input, overwrite, like: path.optional() }),
  /** Comes with its columns mapped and its groups defined. With no path, it goes in the documents folder. */
  'project.createSample': returns<ProjectView>()({ sample: z.enum(SAMPLES), project: path.optional() }),
  /** As `project.view`, and also puts it among the recent projects. */
  'project.open': returns<ProjectView>()(project),
  'project.view': returns<ProjectView>()(project),
  /** Gives the file a new name in its folder. */
  'project.rename': returns<null>()({ ...project, name: z.string().trim().min(1) }),
  /** For good. Only a project's file can be deleted. */
  'project.delete': returns<null>()(project),
  'project.close': returns<null>()(project),
  /** What kind of score a column holds, judged from all its rows. */
  'project.describeScore': returns<Pick<ScoreColumn, 'scale' | 'bands'>>()({
    ...project,
    column: z.string(),
    missing: z.array(z.string()),
    missingIn: columnCodesSchema,
    decimalMark: decimalMarkSchema,
  }),
  /** A column of decisions or outcomes: its values, and how each would be read. */
  'project.columnValues': returns<ColumnValue[]>()({
    ...project,
    chosen: binaryColumn,
    missing: z.array(z.string()),
    missingIn: columnCodesSchema,
  }),
  /** The ready mapping of a HMDA register. Nothing is stored. */
  'project.hmdaSettings': returns<Settings>()(project),
  'project.columns': returns<ColumnsPreview>()(project),

  /** The counts that these settings would give. Nothing is stored. */
  'settings.try': returns<PopulationSummary>()({ ...project, settings }),
  /** The same, and it refuses whatever saving them would. */
  'settings.check': returns<PopulationSummary>()({ ...project, settings, meaning }),
  'settings.save': returns<ProjectView>()({
    ...project,
    settings,
    replaces: z.number().int().nullable(),
    reason: z.string().default(''),
    meaning,
  }),
  /** For the classes under `settings`, by default the stored ones. */
  'settings.readCosts': returns<CostMatrix>()({ ...project, ...input, settings: settings.optional() }),
  /** The first pick or label does this too. */
  'plan.fix': returns<ProjectView>()(project),

  /** The first hundred. */
  'population.unusable': returns<UnusableRow[]>()(project),
  /** Denied applicants beside approved ones who scored no better. */
  'population.exportPairs': returns<{ pairs: number }>()({ ...project, ...output }),
  'population.exportUnusable': returns<null>()({ ...project, ...output }),

  /** The open cases, oldest first, topped up with new picks. Fewer than asked for when the pool runs out. */
  'labels.next': returns<OpenCase[]>()({ ...project, count, second }),
  /** `outcome` is "positive", "negative" or a class's name. It is on disk when this returns. */
  'labels.record': returns<ProjectView>()({ ...project, row, of, second, outcome: z.string() }),
  'labels.skip': returns<ProjectView>()({
    ...project,
    row,
    of,
    second,
    reason: z.enum(SKIP_REASONS),
    note: z.string().default(''),
  }),
  /**
   * Takes back the label, skip or file of labels in a trail entry, by default the latest that still stands.
   * Its cases are open again, and come first. With `hash`, only if that is still the entry's seal.
   */
  'labels.undo': returns<ProjectView>()({
    ...project,
    entry: z.number().int().optional(),
    hash: z.string().optional(),
  }),
  /** Replaces one case's answer, wherever it came from, or with null takes it back. It also rules on a disagreement. */
  'labels.correct': returns<ProjectView>()({
    ...project,
    row: z.union([row, z.object({ id: z.string() })]),
    of,
    outcome: z.string().nullable(),
    reason: z.string().trim().min(1),
  }),
  /** The cases open to the second reader, topped up at random to `count`, or to the usual share of the labelled ones. */
  'labels.drawSecond': returns<{ cases: number }>()({ ...project, count: count.optional() }),
  /** The figures from the first few labels alone, against which the present ones have narrowed. */
  'labels.firstResults': returns<Results>()(project),
  'labels.disagreements': returns<Disagreement[]>()(project),
  'labels.exportRequests': returns<{ cases: number }>()({ ...project, ...output, count, second }),
  'labels.previewReturned': returns<ReturnedLabels>()({ ...project, ...input, second }),
  'labels.applyReturned': returns<ProjectView>()({ ...project, ...input, second, sha256: z.string() }),
  /** Samples only. */
  'labels.fillFromAnswerKey': returns<ProjectView>()({ ...project, count }),

  /** `analysis` replaces the stored one for this answer only. */
  'results.fairness': returns<Results>()({ ...project, analysis: analysisSchema.optional() }),
  'results.sensitivity': returns<Sensitivity>()(project),
  'results.assessment': returns<Assessment>()({ ...project, analysis: analysisSchema.optional() }),
  /** Null while the queue serves the fairness question. */
  'results.answer': returns<Answer | null>()({ ...project, analysis: analysisSchema.optional() }),
  'results.compare': returns<ComparisonResult>()({ ...project, comparison: comparisonSchema }),
  'planner.forecast': returns<Forecast>()({ ...project, request: forecastRequestSchema }),
  'planner.scenario': returns<Forecast>()({ scenario: scenarioSchema }),
  /** Both need every outcome: from the file, from labels or from a sample's answer key. */
  'replay.fairness': returns<FairnessReplay>()({ ...project, request: fairnessReplaySchema }),
  'replay.classes': returns<ClassReplay>()({ ...project, request: classReplaySchema }),

  /** Gives a project that is only imported these settings, as taken from `like`. With `keepLabels`, its labels too. */
  'audits.follow': returns<ProjectView>()({ ...project, like: path, settings, keepLabels: z.boolean() }),
  /** Each is a project or a signed report. */
  'audits.compare': returns<AuditComparison>()({ old: path, new: path }),

  /** Newest first. `fault` says where the chain of hashes is broken, and `dataFault` which rows were altered. */
  'trail.page': returns<{
    total: number;
    lines: TrailLine[];
    /** All that the whole trail has, to filter by. */
    actors: string[];
    kinds: TrailLine['kind'][];
    fault: string | null;
    dataFault: string | null;
  }>()({
    ...project,
    offset: row,
    count,
    /** Keeps to the entries that ask for this case, answer it or take its answer back. */
    caseId: z.string().optional(),
    kind: z.string().optional(),
    actor: z.string().optional(),
  }),
  'trail.export': returns<null>()({ ...project, ...output }),

  'identity.create': returns<Signer>()({
    ...output,
    name: z.string().trim().min(1),
    organisation: z.string().trim().default(''),
    passphrase: z.string(),
  }),
  'identity.inspect': returns<Signer>()({ identity }),
  /** The draft's PDF, in Base64. */
  'report.preview': returns<string>()(project),
  /** With no identity, an unsigned PDF that is marked as a draft on every page. */
  'report.write': returns<
    { pages: number; signer: Signer | null; notes: string[] } & Pick<Evidence, 'results' | 'assessment'>
  >()({
    ...project,
    ...output,
    identity: identity.nullable(),
    publicCopy: publicCopySchema.optional(),
  }),
  /** `report` is read, and `file` written. */
  'report.countersign': returns<{ signers: Signer[] } & Pick<Verification, 'unchecked'>>()({
    report: path,
    ...output,
    identity,
  }),
  'report.verify': returns<Verification>()({
    file: path,
    project: path.nullable().default(null),
    data: path.nullable().default(null),
  }),
  /** In the system's PDF reader. A browser follows a link to `ROUTES.report` instead. */
  'report.open': returns<null>()({ file: path }),
};

export type MethodName = keyof typeof METHOD_MAP;
export type ParamsInput<Name extends MethodName> = z.input<(typeof METHOD_MAP)[Name]['params']>;
export type Params<Name extends MethodName> = z.output<(typeof METHOD_MAP)[Name]['params']>;
export type Result<Name extends MethodName> = Required<(typeof METHOD_MAP)[Name]>['result'];
