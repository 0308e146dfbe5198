import { resolve } from 'node:path';
import { numberColumn, textColumn } from '../../../shared/presentation/tables';
import { runTask, type Handlers } from '../context';
import { exportTable, requireExportable } from '../exports';

const LISTED_ON_SCREEN = 100;

export const populationHandlers: Handlers<'population'> = {
  'population.unusable': ({ project }, context) =>
    runTask(context, 'unusableRows', { project: resolve(project), most: LISTED_ON_SCREEN }),

  async 'population.exportUnusable'({ project, ...destination }, context) {
    await requireExportable(destination);
    const rows = await runTask(context, 'unusableRows', { project: resolve(project), most: Infinity });
    return exportTable(context, destination, {
      title: 'Unusable rows',
      columns: [numberColumn('line'), textColumn('id'), textColumn('cause')],
      rows: rows.map(({ line, id, cause }) => [{ text: String(line), value: line }, id, cause]),
    });
  },
};
