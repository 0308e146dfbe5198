import { randomUUID } from 'node:crypto';
import { rm } from 'node:fs/promises';
import { join } from 'node:path';
import { EvenhandError } from '../../shared/errors';
import { countOf } from '../../shared/format';
import { PROJECT_EXTENSION } from '../../shared/project';
import type { Workbench } from './workbench';

const LABELS = 200;

/** A whole audit of a sample, which touches SQLite, the engines, signing and verifying. `folder` must exist. */
export async function runSelfTest(
  workbench: Workbench,
  folder: string,
  say: (line: string) => void,
): Promise<{ report: string }> {
  const project = join(folder, `synthetic-lending.${PROJECT_EXTENSION}`);
  const report = join(folder, 'synthetic-lending.pdf');
  const identity = { file: join(folder, `${randomUUID()}.p12`), passphrase: randomUUID() };
  try {
    const { source } = await workbench.call('project.createSample', { sample: 'lending', project });
    say(`Imported ${countOf(source.rows, 'synthetic loan application')} into SQLite.`);
    await workbench.call('labels.fillFromAnswerKey', { project, count: LABELS });
    say(`Chose ${LABELS} cases, and labelled them from the sample's answer key.`);
    await workbench.call('identity.create', { ...identity, name: 'Evenhand demonstration' });
    const { pages } = await workbench.call('report.write', { project, file: report, identity });
    say(`Ran the engines, and signed a report of ${countOf(pages, 'page')} with a throwaway identity.`);
    const { checks } = await workbench.call('report.verify', { file: report, project });
    const failed = checks.find(({ passed }) => !passed);
    if (failed) throw new EvenhandError('internal', `The report did not verify. ${failed.message}`);
    say('Verified the signature, the data, the trail and every figure.');
    return { report };
  } finally {
    await workbench.call('project.close', { project });
    await rm(identity.file, { force: true });
  }
}
