import { resolve } from 'node:path';
import { unusableTable } from '../../../shared/presentation/unusable-rows';
import { runTask, type Handlers } from '../context';
import { exportTable, requireExportable } from '../exports';

const LISTED_ON_SCREEN = 100;

export const populationHandlers: Handlers<'population'> = {
  'population.unusable': ({ project }, context) =>
    runTask(context, 'unusableRows', { project: resolve(project), most: LISTED_ON_SCREEN }),

  async 'population.exportUnusable'({ project, ...destination }, context) {
    await requireExportable(destination);
    const rows = await runTask(context, 'unusableRows', { project: resolve(project), most: Infinity });
    return exportTable(context, destination, unusableTable(rows));
  },
};
