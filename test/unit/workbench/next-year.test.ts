import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { settingsForNewFile } from '../../../shared/next-year';
import { comparisonBlocks, precedentText } from '../../../shared/presentation/next-year';
import type { SettingsInput } from '../../../shared/settings';
import { independentDifference } from '../../../src-main/stats/independent-difference';
import { scratchFolder } from '../../support/scratch';
import { startWorkbench } from '../../support/workbench';

const SETTINGS = {
  mapping: {
    kind: 'binary',
    id: 'id',
    score: { column: 'score', scale: 'points', threshold: 5 },
    outcome: { column: 'outcome' },
    favourable: 'negative',
  },
  attributes: [{ name: 'group', column: 'group' }],
  narrative: {
    organisation: 'Audit Office',
    summary: 'Last year’s conclusion.',
    recommendations: 'Last year’s advice.',
    provenance: 'Last year’s file.',
  },
} satisfies SettingsInput;

/** Synthetic. Group B's scores are raised by `penalty`. */
function rowsOf(count: number, penalty: number, isLabelled: boolean): string[] {
  return Array.from({ length: count }, (_, row) => {
    const isB = Math.floor(row / 10) % 5 < 2;
    const outcome = isLabelled ? Number((row * 7) % 11 < row % 10) : '';
    return [`c${row}`, isB ? 'B' : 'A', (row % 10) + (isB ? penalty : 0), (row * 3) % 10, outcome].join(',');
  });
}

async function start(rows: string[], settings: SettingsInput = SETTINGS) {
  const folder = scratchFolder();
  const workbench = startWorkbench(folder, { mayBlock: true });
  const create = async (name: string, own: string[]) => {
    const [file, project] = [join(folder, `${name}.csv`), join(folder, `${name}.evenhand`)];
    writeFileSync(file, ['id,group,score,second,outcome', ...own].join('\n'));
    await workbench.call('project.create', { project, file });
    return project;
  };
  const old = await create('old', rows);
  await workbench.call('settings.save', { project: old, settings, replaces: null });
  await workbench.call('plan.fix', { project: old });
  const follow = async (name: string, own: string[], keepLabels = false, mapping = {}) => {
    const taken = settingsForNewFile((await workbench.call('project.view', { project: old })).audit);
    const settings = { ...taken, mapping: { ...taken.mapping, ...mapping } };
    return workbench.call('audits.follow', {
      project: await create(name, own),
      like: old,
      settings,
      keepLabels,
    });
  };
  return { workbench, folder, old, follow };
}

describe('a new file under the same plan', () => {
  it('keeps the settings and the reference, and leaves the conclusion behind', async () => {
    const { workbench, folder, old, follow } = await start(rowsOf(200, 0, false));
    const over = { project: old, like: old, file: join(folder, 'old.csv'), overwrite: true };
    await expect(workbench.call('project.create', over)).rejects.toThrow();
    const { audit } = await follow('new', rowsOf(20, 0, false).concat('x,A,1,1,'));
    expect(audit.population.attributes[0].reference).toBe('A');
    expect(audit.settings.narrative).toMatchObject({ organisation: 'Audit Office', summary: '' });
    expect(JSON.stringify(audit.settings)).not.toContain('Last year');
    expect(audit.plan.precedent).toMatchObject({ fileName: 'old.csv', changes: [], labels: null });
  });

  it('lets labels follow their identifiers only on request, and as drawn only from the same cases', async () => {
    const rows = rowsOf(200, 0, false);
    const { workbench, old: project, follow } = await start(rows);
    const [lost, ...cases] = await workbench.call('labels.next', { project, count: 11 });
    await workbench.call('labels.skip', { project, row: lost.row, reason: 'not-found' });
    for (const { row } of cases)
      await workbench.call('labels.record', { project, row, outcome: row % 2 ? 'positive' : 'negative' });
    const { random, chosen } = (await workbench.call('project.view', { project })).audit.tally;

    expect((await follow('a', rows)).audit.tally).toMatchObject({ supplied: 0, random: 0, chosen: 0 });
    const second = { reader: 'Bo' };
    for (const { row } of await workbench.call('labels.next', { project, count: 10, second }))
      await workbench.call('labels.record', { project, row, outcome: 'positive', second });
    const same = await follow('b', rows.toReversed(), true);
    const agreed = cases.filter(({ row }) => row % 2).length;
    expect(precedentText(same.audit.plan.precedent)).toContain(`agreed with ${agreed} of 10 labels`);
    expect(same.audit.tally).toMatchObject({ supplied: 0, random, chosen, notFound: 1 });
    const story = await workbench.call('trail.page', {
      project: same.path,
      offset: 0,
      count: 1,
      caseId: cases[0].id,
    });
    expect(story.lines[0]).toMatchObject({
      standing: { id: cases[0].id, row: 199 - cases[0].row },
      description: expect.stringMatching(
        `${cases[0].row % 2 ? 'positive' : 'negative'}.*from the earlier audit`,
      ),
    });
    for (const [name, other] of Object.entries({
      longer: rowsOf(300, 0, false),
      rescored: rowsOf(200, 2, false),
    })) {
      const { audit } = await follow(name, other, true);
      expect(audit.tally).toMatchObject({ supplied: 10, random: 0, chosen: 0 });
      expect(audit.plan.precedent.labels).toMatchObject({ carried: 10, asDrawn: false });
    }
    await expect(follow('c', rows, true, { id: null })).rejects.toThrow('only an identifier column');
    await expect(follow('d', rows, true, { event: 'repay' })).rejects.toThrow('described differently');
    await expect(
      follow(
        'e',
        rows.map((row) => `x${row}`),
        true,
      ),
    ).rejects.toThrow('No labelled case');
  });
});

describe('two audits side by side', () => {
  it('gives the interval of Newcombe’s example, 56 of 70 against 48 of 80', () => {
    const found = independentDifference(
      { mean: 0.8, lower: 0.6918, upper: 0.877 },
      { mean: 0.6, lower: 0.4905, upper: 0.7004 },
    );
    expect([found.lower, found.upper]).toEqual([0.0524, 0.3339].map((end) => expect.closeTo(end, 3)));
  });

  it('finds the change in a gap, and refuses audits that ask different questions', async () => {
    const { workbench, folder, old, follow } = await start(rowsOf(1000, 3, true));
    const compare = async (next: Promise<{ path: string }>) =>
      workbench.call('audits.compare', { old, new: (await next).path });
    const comparison = await compare(follow('new', rowsOf(1000, 1, true)));
    const { change } = comparison.findings.find(({ figure }) => figure === 'gaps.favourableRate');
    // Half of A's 600 are favoured in both years; of B's 400, a fifth and then two fifths.
    const error = Math.sqrt(0.25 / 600 + 0.16 / 400 + 0.25 / 600 + 0.24 / 400);
    expect([change.mean, change.upper - change.lower, change.clear]).toEqual([
      expect.closeTo(0.2, 9),
      expect.closeTo(2 * 1.96 * error, 2),
      true,
    ]);
    expect(JSON.stringify(comparisonBlocks(comparison))).toContain('Narrowed');
    expect(comparison.cautions).toEqual([]);
    const score = { ...SETTINGS.mapping.score, threshold: 8 };
    expect((await compare(follow('moved', rowsOf(1000, 1, true), false, { score }))).cautions).toEqual([
      expect.stringContaining('its threshold'),
    ]);

    const rows = rowsOf(100, 0, true);
    await expect(compare(follow('a', rows, false, { event: 'repay' }))).rejects.toThrow(
      /cannot be compared. The event/,
    );
    await expect(compare(follow('b', rows, false, { favourable: 'positive' }))).rejects.toThrow(
      'opposite meanings',
    );
    await expect(compare(Promise.resolve({ path: join(folder, 'old.csv') }))).rejects.toThrow(
      'neither a project nor',
    );
  });
});

describe('a challenger', () => {
  const challenger = { column: 'second', scale: 'points', threshold: 5 } as const;
  const challenged = { ...SETTINGS, mapping: { ...SETTINGS.mapping, challenger } };

  it('is refused where it lacks a score', async () => {
    await expect(start([...rowsOf(20, 0, false), 'x,A,1,,'], challenged)).rejects.toThrow(
      /line 22 .* in 1 row in all/,
    );
  });

  it('cannot be taken away once cases were picked for it', async () => {
    const { workbench, old: project, follow } = await start(rowsOf(200, 0, false), challenged);
    await workbench.call('labels.next', { project, count: 5 });
    const { settingsEntry: replaces } = (await workbench.call('project.view', { project })).audit;
    await expect(workbench.call('settings.save', { project, settings: SETTINGS, replaces })).rejects.toThrow(
      'Keep this challenger',
    );
    await expect(follow('new', rowsOf(200, 0, false), true, { challenger: undefined })).rejects.toThrow(
      'Keep that challenger',
    );
  });
});
