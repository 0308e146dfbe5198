import { mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { parse } from 'csv-parse/sync';
import { forkEngine } from '../../src-main/hosts/node/node-host';
import { FORMAT_VERSION } from '../../src-main/store/migrations';
import { ANSWER_KEY, SAMPLE_RECIPES, sampleCsv } from '../../src-main/workbench/samples';
import { Workbench } from '../../src-main/workbench/workbench';
import { builtPath } from './built';
import { LOAN_SETTINGS, writeLoanFile } from './loan-file';

// Remakes the fixtures of the present format, for each kind of audit. Run it only while that format is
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

/** A smaller file from a sample's recipe. Where its plan needs labels, some are collected, read again and corrected. */
async function auditSample(sample: 'lending' | 'recidivism', project: string) {
  const recipe = { ...SAMPLE_RECIPES[sample], rows: 1200 };
  const file = join(folder, `synthetic-${sample}.csv`);
  writeFileSync(file, sampleCsv(recipe));
  const rows = parse<Record<string, string>>(readFileSync(file), { columns: true });
  await workbench.call('project.create', { project, file });
  rmSync(file);
  const narrative = {
    summary: '## Synthetic\n\nA **stored** report.',
    recommendations: '- Keep it readable',
  };
  await workbench.call('settings.save', {
    project,
    settings: { ...recipe.settings, narrative },
    replaces: null,
  });
  await workbench.call('plan.fix', { project });
  if (sample === 'lending') return;
  const keyOf = (row: number, of?: string) =>
    rows[row][of === undefined ? ANSWER_KEY : `${ANSWER_KEY}:${of}`];
  for (const { row, asks } of await workbench.call('labels.next', { project, count: 40 }))
    for (const of of asks.map((name) => name ?? undefined))
      await workbench.call('labels.record', { project, row, of, outcome: keyOf(row, of) });
  const second = { reader: 'Test reader' };
  await workbench.call('labels.drawSecond', { project, count: 6 });
  const [disputed, ...agreed] = await workbench.call('labels.next', { project, count: 6, second });
  for (const { row } of agreed)
    await workbench.call('labels.record', { project, row, second, outcome: keyOf(row) });
  const ruling = {
    project,
    row: disputed.row,
    outcome: keyOf(disputed.row) === 'positive' ? 'negative' : 'positive',
  };
  await workbench.call('labels.record', { ...ruling, second });
  await workbench.call('labels.correct', { ...ruling, reason: 'The second reading is right' });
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
  const names = ['loans', 'lending', 'risk', 'grades'];
  const [loans, lending, risk, grades] = names.map((name) => join(folder, `${name}.evenhand`));
  await workbench.call('app.setActor', { name: 'Test examiner' });
  await auditLoans(loans);
  await auditSample('lending', lending);
  await auditSample('recidivism', risk);
  await workbench.call('project.createSample', { sample: 'credit-grades', project: grades });
  await workbench.call('labels.fillFromAnswerKey', { project: grades, count: 12 });

  const identity = { file: join(folder, 'identity.p12'), passphrase: 'stored fixture' };
  const signer = await workbench.call('identity.create', { ...identity, name: 'Test signer' });
  const report = (name: string) => join(folder, `${name}.pdf`);
  const projects = {};
  for (const name of names) {
    const project = join(folder, `${name}.evenhand`);
    await workbench.call('report.write', { project, file: report(name), identity });
    if (project === lending) {
      await workbench.call('report.write', {
        project,
        file: report('lending.public'),
        identity,
        publicCopy: { minCell: 10 },
      });
      const supervisor = { ...identity, file: join(folder, 'supervisor.p12') };
      await workbench.call('identity.create', { ...supervisor, name: 'Test supervisor' });
      await workbench.call('report.countersign', {
        report: report(name),
        file: report('lending.countersigned'),
        identity: supervisor,
      });
      for (const file of [supervisor.file, report(name)]) rmSync(file);
    }
    projects[`${name}.evenhand`] = await expectedOf(project);
  }
  writeFileSync(join(folder, 'expected.json'), JSON.stringify({ signer, projects }));
} finally {
  await workbench.close();
}
