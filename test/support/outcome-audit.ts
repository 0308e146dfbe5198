import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { parse } from 'csv-parse/sync';
import type { BinaryMapping, SettingsInput } from '../../shared/settings';
import type { LabelMeaning } from '../../shared/trail';
import { Random } from '../../src-main/stats/random';
import { analyse, analysisOrder, withProjectWarnings } from '../../src-main/workbench/analysis';
import { binRows } from '../../src-main/workbench/project/binned-rows';
import { readProject, requireSettings } from '../../src-main/workbench/project/project-reader';
import { scratchFolder } from './scratch';
import { startWorkbench } from './workbench';

/** Synthetic. Group B is scored higher than its risk. The last fifth by date are in the file only if rearrested. */
export function pretrialRows(count: number) {
  const random = new Random(21);
  return Array.from({ length: count }, (_, row) => {
    const [group, risk] = [row % 2 ? 'B' : 'A', random.uniform()];
    return {
      id: `P${row}`,
      group,
      screened: new Date(Date.UTC(2020, 0, 1 + Math.floor((500 * row) / count))).toISOString().slice(0, 10),
      score: Math.min(10, Math.ceil(10 * risk) + (group === 'B' ? 3 : 0)),
      rearrested: Number(random.uniform() < 0.8 * risk || row >= 0.8 * count),
      appeared: Number(random.uniform() > 0.5 * risk),
    };
  });
}

type Answers = Record<string, string>;

/** Small enough to need no engine process, and `counts` needs no sampler. */
export async function startPretrialAudit(mapping: Partial<BinaryMapping>, count = 400) {
  const folder = scratchFolder();
  const [file, project] = [join(folder, 'pretrial.csv'), join(folder, 'pretrial.evenhand')];
  const rows = pretrialRows(count);
  const write = (path: string, table: object[]) =>
    writeFileSync(
      path,
      [Object.keys(table[0]), ...table.map(Object.values)].map((cells) => cells.join(',')).join('\n'),
    );
  write(file, rows);
  const workbench = startWorkbench(folder, { mayBlock: true });
  const score = { column: 'score', scale: 'points', threshold: 6 } as const;
  const settingsWith = (changes: Partial<BinaryMapping>): SettingsInput => ({
    mapping: {
      kind: 'binary',
      id: 'id',
      score,
      favourable: 'negative',
      event: 'be rearrested',
      ...mapping,
      ...changes,
    },
    attributes: [{ name: 'group', column: 'group', reference: 'A' }],
    plan: { primaryFigures: ['favourableRate', 'fpr', 'ppv'] },
    analysis: { method: 'counts' },
  });
  const audit = async () => {
    const view = await workbench.call('project.view', { project });
    if (!view.audit) throw new Error('The project has no settings');
    return view.audit;
  };
  await workbench.call('project.create', { project, file });
  await workbench.call('settings.save', { project, settings: settingsWith({}), replaces: null });
  let files = 0;
  return {
    rows,
    project,
    workbench,
    audit,
    amend: async (changes: Partial<BinaryMapping>, meaning?: LabelMeaning) =>
      workbench.call('settings.save', {
        project,
        settings: settingsWith(changes),
        replaces: (await audit()).settingsEntry,
        meaning,
      }),
    /** From the stored rows and the trail alone, as `verify` has them. */
    results: () =>
      readProject(project, ({ rows: stored, history }) => {
        const settings = requireSettings(history);
        const order = analysisOrder({
          history,
          settings,
          binned: binRows(stored, settings, () => undefined),
          dataFault: null,
        });
        return withProjectWarnings(order, analyse(order, () => undefined).results());
      }),
    async exportList(cases: number, second?: object): Promise<Answers[]> {
      const list = join(folder, `list-${files++}.csv`);
      await workbench.call('labels.exportRequests', { project, count: cases, second, file: list });
      return parse(readFileSync(list), { columns: true, bom: true });
    },
    /** Applies the answers if they have no problem. */
    async bringBack(answers: Answers[] | string, second?: object) {
      const input = {
        project,
        file: typeof answers === 'string' ? answers : join(folder, `answers-${files++}.csv`),
        second,
      };
      if (typeof answers !== 'string') write(input.file, answers);
      const review = await workbench.call('labels.previewReturned', input);
      if (review.problemCount === 0)
        await workbench.call('labels.applyReturned', { ...input, sha256: review.sha256 });
      return review;
    },
  };
}
