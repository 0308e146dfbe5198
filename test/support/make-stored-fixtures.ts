import { mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { forkEngine } from '../../src-main/hosts/node/node-host';
import { FORMAT_VERSION } from '../../src-main/store/migrations';
import { Workbench } from '../../src-main/workbench/workbench';
import { builtPath } from './built';
import { LOAN_SETTINGS, writeLoanFile } from './loan-file';

// Remakes the fixtures of the present format, with every kind of trail event. Run it only while that format is
// unreleased: npm run build && npx tsx test/support/make-stored-fixtures.ts

const folder = resolve(import.meta.dirname, `../fixtures/stored/format-${FORMAT_VERSION}`);
const workbench = new Workbench({
  spawnEngine: () => forkEngine(builtPath('main/engine.js')),
  settingsFolder: null,
  documentsFolder: folder,
  chooseFile: null,
  emit: () => undefined,
});

async function auditLoans(project: string) {
  const [data, file] = ['synthetic-loans.csv', 'answers.csv'].map((name) => join(folder, name));
  const loans = writeLoanFile(data, 400, ({ id }) => id.endsWith('7') && id < 'L00130');
  await workbench.call('project.create', { project, file: data });
  const settings = {
    ...LOAN_SETTINGS,
    attributes: [...LOAN_SETTINGS.attributes, { name: 'age', column: 'age', cuts: [62] }],
    plan: { ...LOAN_SETTINGS.plan, system: 'Synthetic loans', labelBudget: 44 },
    analysis: {},
  };
  const { audit } = await workbench.call('settings.save', { project, settings, replaces: null });

  const [lost, unclear, undone, , ...batch] = await workbench.call('labels.next', { project, count: 48 });
  await workbench.call('labels.skip', { project, row: lost.row, reason: 'not-found' });
  await workbench.call('labels.skip', { project, row: unclear.row, reason: 'unclear', note: 'Smudged' });
  await workbench.call('labels.record', { project, row: undone.row, outcome: 'positive' });
  await workbench.call('labels.undo', { project });
  writeFileSync(
    file,
    ['id,outcome', ...batch.map(({ id, row }) => `${id},${Number(loans[row].defaulted)}`)].join('\n'),
  );
  const { sha256 } = await workbench.call('labels.previewReturned', { project, file });
  await workbench.call('labels.applyReturned', { project, file, sha256 });
  await workbench.call('settings.save', {
    project,
    settings: {
      ...settings,
      mapping: { ...settings.mapping, event: 'default on the loan' },
      exclusions: [{ column: 'age', test: 'below', value: '21', reason: 'Too young' }],
    },
    replaces: audit.settingsEntry,
    reason: 'Outside the period',
    meaning: 'same',
  });
  for (const input of [data, file]) rmSync(input);
}

/** What later versions must still read. It holds no wording, which they may change. */
async function expectedOf(project: string) {
  const { id, source, head, audit } = await workbench.call('project.view', { project });
  const { settings, tally, plan, population } = audit;
  const amendments = plan.amendments.map(({ entry, at, actor, reason, labels }) => ({
    entry,
    at,
    actor,
    reason,
    labels,
  }));
  const { read, analysed } = population;
  return {
    id,
    source,
    head,
    audit: {
      settings,
      tally,
      plan: { fixed: { entry: plan.fixed.entry }, amendments },
      population: { read, analysed },
    },
  };
}

try {
  rmSync(folder, { recursive: true, force: true });
  mkdirSync(folder);
  const [loans, grades] = ['loans.evenhand', 'grades.evenhand'].map((name) => join(folder, name));
  await workbench.call('app.setActor', { name: 'Test examiner' });
  await auditLoans(loans);
  await workbench.call('project.createSample', { sample: 'credit-grades', project: grades });
  await workbench.call('labels.fillFromAnswerKey', { project: grades, count: 12 });
  const identity = { file: join(folder, 'identity.p12'), passphrase: 'stored fixture' };
  const signer = await workbench.call('identity.create', { ...identity, name: 'Test signer' });
  await workbench.call('report.write', { project: loans, file: join(folder, 'loans.pdf'), identity });
  const projects = { 'loans.evenhand': await expectedOf(loans), 'grades.evenhand': await expectedOf(grades) };
  writeFileSync(join(folder, 'expected.json'), JSON.stringify({ signer, projects }));
} finally {
  await workbench.close();
}
