import { existsSync } from 'node:fs';
import { mkdir, rm, writeFile } from 'node:fs/promises';
import { dirname, join, resolve } from 'node:path';
import { unusableTable } from '../../../shared/presentation/waterfall';
import { PROJECT_EXTENSION, type ProjectView, type Sample } from '../../../shared/project';
import { settingsSchema } from '../../../shared/settings';
import { readOptionsSchema } from '../../../shared/source';
import { makeTemporaryFolder } from '../../store/temporary-folder';
import { requireDistinct, sweepPartials, type Destination } from '../../store/whole-file';
import { loadProject, runTask, type Context, type Handlers } from '../context';
import { exportTable, requireExportable } from '../exports';
import type { ImportOrder } from '../project/import-file';
import { deleteProject, renameProject } from '../project/manage-projects';
import { placeProject } from '../project/place-project';
import { viewOf } from '../project/view';
import { ANSWER_KEY, SAMPLE_RECIPES, sampleCsv } from '../samples';
import { saveSettings } from './settings';

const LISTED_ON_SCREEN = 100;

async function createProject(
  context: Context,
  destination: Destination,
  source: Omit<ImportOrder, 'project' | 'actor'>,
): Promise<void> {
  const { actor } = context.preferences.current;
  await placeProject(destination, source.file, async (project) => {
    await runTask(context, 'importFile', { ...source, project, actor });
    // Windows will not replace a file that is open.
    context.projects.close(destination.file);
  });
  // The digests were taken from these very rows a moment ago.
  await context.projects.get(destination.file).checkRows(() => Promise.resolve(null));
}

async function openProject(context: Context, path: string, sample?: Sample): Promise<ProjectView> {
  const view = viewOf(await loadProject(context, path));
  await sweepPartials(dirname(view.path));
  await context.preferences.rememberProject(view, sample);
  return view;
}

async function freePath(folder: string, name: string): Promise<string> {
  await mkdir(folder, { recursive: true });
  for (let copy = 1; ; copy++) {
    const path = join(folder, `${name}${copy === 1 ? '' : ` ${copy}`}.${PROJECT_EXTENSION}`);
    if (!existsSync(path)) return path;
  }
}

export const projectHandlers: Handlers<'project' | 'population'> = {
  async 'project.create'({ project, overwrite, file, options, like }, context) {
    if (like !== undefined) await requireDistinct({ file: resolve(project), overwrite }, like);
    await createProject(context, { file: resolve(project), overwrite }, { file, options, answerKey: null });
    return openProject(context, project);
  },

  async 'project.createSample'({ sample, project }, context) {
    const recipe = SAMPLE_RECIPES[sample];
    const path = resolve(project ?? (await freePath(context.host.documentsFolder, recipe.name)));
    const folder = makeTemporaryFolder();
    try {
      const file = join(folder, `synthetic-${sample}.csv`);
      await writeFile(file, sampleCsv(recipe));
      const options = readOptionsSchema.parse({});
      await createProject(
        context,
        { file: path, overwrite: false },
        { file, options, answerKey: ANSWER_KEY },
      );
    } finally {
      await rm(folder, { recursive: true, force: true });
    }
    await saveSettings(
      { project: path, settings: settingsSchema.parse(recipe.settings), replaces: null, reason: '' },
      context,
    );
    return openProject(context, path, sample);
  },

  'project.open': ({ project }, context) => openProject(context, project),

  'project.view': async ({ project }, context) => viewOf(await loadProject(context, project)),

  'project.rename': ({ project, name }, context) => renameProject(context, resolve(project), name),

  'project.delete': ({ project }, context) => deleteProject(context, resolve(project)),

  'project.close'({ project }, { projects }) {
    projects.close(project);
    return null;
  },

  'project.columns': ({ project }, context) => runTask(context, 'previewColumns', resolve(project)),

  'project.columnValues': (params, context) => runTask(context, 'listValues', params),

  'project.hmdaSettings': ({ project }, context) => runTask(context, 'hmdaSettings', project),

  'project.describeScore': (params, context) => runTask(context, 'describeScore', params),

  'population.unusable': ({ project }, context) =>
    runTask(context, 'unusableRows', { project: resolve(project), most: LISTED_ON_SCREEN }),

  async 'population.exportPairs'({ project, ...destination }, context) {
    await requireExportable(destination);
    const table = await runTask(context, 'pairsTable', resolve(project));
    await exportTable(context, destination, table);
    return { pairs: table.rows.length };
  },

  async 'population.exportUnusable'({ project, ...destination }, context) {
    await requireExportable(destination);
    const rows = await runTask(context, 'unusableRows', { project: resolve(project), most: Infinity });
    return exportTable(context, destination, unusableTable(rows));
  },
};
