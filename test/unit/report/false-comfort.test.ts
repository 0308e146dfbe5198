import { describe, expect, it, vi } from 'vitest';
import { allStatements } from '../../../shared/presentation/findings';
import { groupSummary } from '../../../shared/presentation/summary';
import type { EstimatedGap, Results } from '../../../shared/results';
import type { BinaryMapping, SettingsInput } from '../../../shared/settings';
import { publicContent } from '../../../src-main/report/public/content';
import { Random } from '../../../src-main/stats/random';
import { publicCopyOf, recompute } from '../../../src-main/workbench/evidence/gather-evidence';
import type { Row } from '../../support/audit-rows';
import { linesOf, withProject } from '../../support/evidence';

/** Synthetic: 8,000 people in each of A and B. */
function people(draw: (isB: boolean, random: Random) => Row): Row[] {
  const random = new Random(3);
  return Array.from({ length: 16_000 }, (_, row) => ({
    group: 'AB'[row % 2],
    ...draw(row % 2 === 1, random),
  }));
}

function chance(random: Random, probability: number): number {
  return Number(random.uniform() < probability);
}

function validate(rows: Row[], chosen: object = {}, plan = {}) {
  const settings: SettingsInput = {
    mapping: {
      kind: 'binary',
      auditKind: 'risk',
      score: { column: 'score', scale: 'points', threshold: 5 },
      outcome: { column: 'event' },
      favourable: 'negative',
      ...chosen,
    },
    attributes: [{ name: 'group', column: 'group', reference: 'A' }],
    plan: { primaryFigures: ['favourableRate', 'fpr', 'riskAtEqualScore'], ...plan },
  };
  return withProject(rows, settings, [], (contents) => {
    const recomputed = recompute(contents, vi.fn());
    const full = recomputed.evidenceOf(recomputed.figures);
    const audit = { results: full.results as Results, mapping: full.settings.mapping as BinaryMapping };
    const { cover } = publicContent(publicCopyOf(full, recomputed.order, 10), null);
    const publicPage = linesOf(cover.parts.flatMap(({ blocks }) => blocks)).join('\n');
    return { audit, summary: groupSummary(audit), publicPage };
  });
}

describe('page 1 of a validation', () => {
  const TIERS = { tiers: [5, 8], tierNames: ['Low', 'Medium', 'High'] };
  const tiered = (highInB: number): Row[] =>
    people((isB, random) => {
      const score = chance(random, 0.7) ? 2 : chance(random, isB ? highInB : 0.2) ? 9 : 6;
      return { score, event: chance(random, score < 5 ? 0.2 : 0.5) };
    });

  it('tells of a gap at a tier’s cut that the audited cut does not show', async () => {
    const rows = tiered(0.8);
    const { summary, publicPage } = await validate(rows, TIERS);
    const [b, a] = ['B', 'A'].map((name) =>
      (rows.filter(({ group, score }) => group === name && score === 9).length / 80).toFixed(1),
    );
    expect(linesOf(summary.doubts).join()).toContain(
      `${b}% of “B” (group) are rated “High” or riskier, against ${a}% of “A”`,
    );
    expect(publicPage).toContain('At another tier’s cut');
    expect((await validate(tiered(0.2), TIERS)).audit.results.warnings).toEqual([]);
  });

  it('says when the tool ranks no better than chance', async () => {
    const { summary } = await validate(
      people((_, random) => ({ score: 1 + random.integer(10), event: chance(random, 0.35) })),
    );
    expect(summary.basis).toMatch(
      /^The tool’s AUC is 0\.[45].*does not show that it ranks better than chance/,
    );
  });

  it('keeps, in a public copy, the doubt about a rare event’s small gap', async () => {
    const { publicPage } = await validate(
      people((isB, random) => {
        const score = 1 + random.integer(10);
        return { score, event: chance(random, score * (isB ? 0.002 : 0.006)) };
      }),
    );
    expect(publicPage).toContain('For “B”, the risk at equal score is within tolerance only on the surface');
  });

  it.each([[['favourableRate', 'fpr']], [['fpr']]])(
    'counts, in a public copy, the gaps that the full report has in %s',
    async (primaryFigures) => {
      const rows = people((isB, random) => ({
        score: 1 + random.integer(7) + 3 * Number(isB),
        event: chance(random, 0.3),
        other: chance(random, 0.2),
      }));
      const otherOutcomes = [{ name: 'other', outcome: { column: 'other' } }];
      const { audit, publicPage } = await validate(rows, { otherOutcomes }, { primaryFigures });
      const gaps = allStatements(audit).filter(({ verdict }) => verdict === 'gap').length;
      expect(publicPage).toContain(`${gaps - 1} with a gap`);
      expect(publicPage).toContain('in 1 further planned comparison');
    },
  );

  it('offers different base rates as a defence only if the labels alone show them', async () => {
    const rows = people((isB, random) => {
      const score = 1 + random.integer(7) + 3 * Number(isB);
      return { score, event: chance(random, score / 20 - (isB ? 0.1 : 0)) };
    }).map((row, place) => (place < 100 ? row : { ...row, event: '' }));
    const { audit, summary } = await validate(rows, {}, { primaryFigures: ['favourableRate'] });
    const { modelFree } = audit.results.attributes[0].groups[1].gaps?.baseRate as Required<EstimatedGap>;
    expect(modelFree.lower).toBeGreaterThan(0);
    expect(summary.otherSide).toMatch(/outcomes differ.* was an estimated /);
    modelFree.lower = -0.01;
    expect(groupSummary(audit).otherSide).not.toContain('outcomes differ');
  });
});
