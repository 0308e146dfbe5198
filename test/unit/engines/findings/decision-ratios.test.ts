import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { statementsOf } from '../../../../shared/presentation/questions';
import { settingsSchema, type BinaryMapping } from '../../../../shared/settings';
import { scratchFolder } from '../../../support/scratch';
import { startWorkbench } from '../../../support/workbench';

type Denials = [denied: number, of: number];

async function examine(own: Denials, reference: Denials, analysis = {}, edition = 2) {
  const folder = scratchFolder();
  const [file, project] = [join(folder, 'loans.csv'), join(folder, 'loans.evenhand')];
  const rows = (name: string, [denied, of]: Denials) =>
    `${name},no\n`.repeat(denied) + `${name},yes\n`.repeat(of - denied);
  writeFileSync(file, `group,approved\n${rows('B', own)}${rows('A', reference)}`);
  const workbench = startWorkbench(folder, { mayBlock: true });
  await workbench.call('project.create', { project, file });
  const settings = settingsSchema.parse({
    edition,
    mapping: {
      kind: 'binary',
      auditKind: 'lending',
      decision: { column: 'approved' },
      favourable: 'positive',
    },
    attributes: [{ name: 'group', column: 'group', reference: 'A' }],
    plan: { primaryFigures: ['favourableRate'] },
    analysis,
  });
  await workbench.call('settings.save', { project, settings, replaces: null });
  const results = await workbench.call('results.fairness', { project });
  const [attribute] = results.attributes;
  const statements = statementsOf({ results, attribute, mapping: settings.mapping as BinaryMapping });
  return { results, statements, ...attribute.groups.find(({ name }) => name === 'B') };
}

describe('the denial ratio', () => {
  it('shows what a gap within tolerance hides, says both, and raises the bar', async () => {
    const { gaps, ratios, statements, results } = await examine([275, 5000], [400, 20_000]);
    expect(gaps?.favourableRate).toMatchObject({ verdict: 'within', firm: true });
    expect(ratios?.unfavourableRate).toMatchObject({ mean: 2.75, verdict: 'gap', firm: true });
    // Katz's interval for the logarithm of a ratio.
    const error = Math.sqrt(1 / 275 - 1 / 5000 + 1 / 400 - 1 / 20_000);
    expect(ratios?.unfavourableRate?.lower).toBeCloseTo(2.75 * Math.exp(-1.96 * error), 1);
    expect(ratios?.unfavourableRate?.upper).toBeCloseTo(2.75 * Math.exp(1.96 * error), 1);
    expect(statements.at(-1)?.sentence).toMatch(
      /were denied 2\.75 times as often.*within the tolerance.*but the ratio/,
    );
    expect(results.firmLevel).toBeCloseTo(1 - 0.05 / 2, 12);
  });

  it('agrees with the published counts of the Boston mortgages, and Woolf’s interval', async () => {
    const { ratios, oddsRatio } = await examine([96, 339], [189, 2041]);
    expect(ratios?.unfavourableRate?.mean).toBeCloseTo(3.058, 3);
    const error = Math.sqrt(1 / 96 + 1 / 243 + 1 / 189 + 1 / 1852);
    expect(oddsRatio?.mean).toBeCloseTo(0.2583, 4);
    expect(oddsRatio?.upper).toBeCloseTo(0.2583 * Math.exp(1.96 * error), 2);
  });

  it('takes its tolerance, as the four-fifths screen does', async () => {
    const { ratios, examiner } = await examine([2300, 10_000], [2000, 10_000], { ratioTolerance: 0.97 });
    expect([ratios?.unfavourableRate?.verdict, examiner.belowFourFifthsOfReference]).toEqual(['gap', true]);
    const usual = await examine([2300, 10_000], [2000, 10_000]);
    expect([usual.ratios?.unfavourableRate?.verdict, usual.examiner.belowFourFifthsOfReference]).toEqual([
      'within',
      false,
    ]);
  });

  it.each(['process', 'file'])(
    'has a verdict but no value where the reference has no denial (%s)',
    async (scope) => {
      const { ratios, oddsRatio } = await examine([40, 2000], [0, 2000], { scope });
      expect(ratios?.unfavourableRate).toMatchObject({ mean: null, upper: null, verdict: 'gap', firm: true });
      expect(oddsRatio).toBeNull();
    },
  );

  it('is refused by an edition that lacks it', async () => {
    await expect(examine([1, 5], [1, 5], {}, 1)).rejects.toThrow('has no setting "Kind of audit"');
  });
});
