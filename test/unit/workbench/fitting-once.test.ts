import { expect, it } from 'vitest';
import { forkEngine } from '../../../src-main/hosts/node/node-host';
import { builtPath } from '../../support/built';
import { LOAN_SETTINGS } from '../../support/loan-file';
import { startLoanAudit, startWorkbench } from '../../support/workbench';

it('bins and fits once for every tab and the report, and again after a label', async () => {
  const { folder, project, labelNext } = await startLoanAudit({
    settings: { ...LOAN_SETTINGS, analysis: {} },
  });
  await labelNext(20);
  const stages: string[] = [];
  const workbench = startWorkbench(folder, {
    emit: (event) => event.type === 'progress' && stages.push(event.stage),
  });
  const stagesOf = async (method, params = {}) => {
    stages.length = 0;
    await workbench.call(method, { project, ...params });
    return [...new Set(stages)];
  };
  expect(await stagesOf('results.fairness')).toEqual(['Sorting the rows', 'Estimating the figures']);
  expect(await stagesOf('results.assessment')).toEqual([]);
  expect(await stagesOf('results.sensitivity')).toEqual(['Trying other choices']);
  expect(await stagesOf('report.preview')).toEqual(['Writing the report']);
  expect(await stagesOf('report.write', { file: `${project}.pdf`, identity: null })).toEqual([
    'Writing the report',
  ]);
  await labelNext(1);
  expect(await stagesOf('report.preview')).toEqual([
    'Estimating the figures',
    'Trying other choices',
    'Writing the report',
  ]);
});

it('starts no engine for a small, counted audit where the host may block, but does for a fit', async () => {
  const { folder, project } = await startLoanAudit({ supplies: () => true });
  const partly = await startLoanAudit();
  let started = 0;
  const spawnEngine = () => (started++, forkEngine(builtPath('main/engine.js')));
  const workbench = startWorkbench(folder, { mayBlock: true, spawnEngine });
  const here = await workbench.call('results.fairness', { project });
  expect(started).toBe(0);
  expect(here).toEqual(await partly.workbench.call('results.fairness', { project }));
  await workbench.call('results.fairness', { project: partly.project });
  expect(started).toBe(1);
});
