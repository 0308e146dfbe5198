import { join } from 'node:path';
import { onTestFinished } from 'vitest';
import type { SettingsInput } from '../../shared/settings';
import type { LabelMeaning } from '../../shared/trail';
import type { Host } from '../../src-main/workbench/host';
import { Workbench } from '../../src-main/workbench/workbench';
import { LOAN_SETTINGS, writeLoanFile, type Loan } from './loan-file';
import { scratchFolder } from './scratch';
import { warmEngine } from './warm-engines';

/** The real core on the real, built engine processes. It is closed when the test ends. */
export function startWorkbench(folder: string, abilities: Partial<Host> = {}): Workbench {
  const workbench = new Workbench({
    spawnEngine: warmEngine,
    settingsFolder: null,
    documentsFolder: folder,
    chooseFile: null,
    emit: () => undefined,
    ...abilities,
  });
  onTestFinished(() => workbench.close());
  return workbench;
}

interface LoanAuditChoices {
  rows?: number;
  supplies?: (loan: Loan) => boolean;
  settings?: SettingsInput;
}

export async function startLoanAudit({
  rows = 300,
  supplies,
  settings = LOAN_SETTINGS,
}: LoanAuditChoices = {}) {
  const folder = scratchFolder();
  const [file, project] = [join(folder, 'loans.csv'), join(folder, 'loans.evenhand')];
  const loans = writeLoanFile(file, rows, supplies);
  const workbench = startWorkbench(folder);
  await workbench.call('project.create', { project, file });
  await workbench.call('settings.save', { project, settings, replaces: null });

  const audit = async () => {
    const view = await workbench.call('project.view', { project });
    if (!view.audit) throw new Error('The project has no settings');
    return view.audit;
  };
  const outcomeOf = (row: number) => (loans[row].defaulted ? 'positive' : 'negative');
  const labelNext = async (count: number) => {
    const cases = await workbench.call('labels.next', { project, count });
    for (const { row } of cases)
      await workbench.call('labels.record', { project, row, outcome: outcomeOf(row) });
    return cases;
  };
  const amend = async (changes: Partial<SettingsInput>, reason = '', meaning?: LabelMeaning) => {
    const { settings: stored, settingsEntry } = await audit();
    return workbench.call('settings.save', {
      project,
      settings: { ...stored, ...changes },
      replaces: settingsEntry,
      reason,
      meaning,
    });
  };
  return { folder, file, project, loans, workbench, audit, outcomeOf, labelNext, amend };
}
