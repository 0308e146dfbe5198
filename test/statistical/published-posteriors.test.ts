import { describe, expect, it } from 'vitest';
import { fitAudit } from '../../src-main/engines/estimators/estimators';
import { GroupRates } from '../../src-main/engines/figures/group-rates';
import { summarise, variance } from '../../src-main/stats/summaries';
import { fairnessInput } from '../support/fairness-inputs';
import { casesOfFile } from '../support/scored-files';
import { hasSharedData, readSharedCsv } from '../support/shared-data';

const SEEDS = [1, 2, 3, 4, 5, 6];
const SETTINGS = ['file', 'score', 'attribute', 'reference', 'labelled', 'method'];
const reference = hasSharedData ? readSharedCsv('reference/stan-posteriors.csv') : [];
const titleOf = (row) => SETTINGS.map((key) => row[key]).join(' ');

/** In Stan's standard deviations: for 24,000 draws against its 20,000. A small group's long tail needs them all. */
const ALLOWED = { mean: 0.06, sd: 0.06, lower: 0.2, upper: 0.2 };

describe.skipIf(!hasSharedData)("the published estimators match Stan's posteriors", () => {
  it.each([...new Set(reference.map(titleOf))])('%s', (title) => {
    const rows = reference.filter((row) => titleOf(row) === title);
    const { file, score, attribute, labelled, method } = rows[0];
    const cases = casesOfFile({
      file,
      score,
      references: { [attribute]: rows[0].reference },
      labelled: Number(labelled),
    });
    const fits = SEEDS.map((seed) => fitAudit(fairnessInput(cases, { analysis: { method, seed } }), 'full'));
    expect(fits.map(({ posterior }) => posterior.diagnostics.reliable)).not.toContain(false);
    const drawsOf = (name, figure) => {
      const group = fits[0].pool.population.partitions[0].groups.indexOf(name);
      return Float64Array.from(fits.flatMap((fit) => [...new GroupRates(fit, 0).of(group)(figure).draws()]));
    };
    for (const row of rows) {
      const own = drawsOf(row.group, row.figure);
      const base = drawsOf(row.reference, row.figure);
      const draws = row.kind === 'gap' ? own.map((draw, index) => draw - base[index]) : own;
      const found = { ...summarise(draws, 0.95), sd: Math.sqrt(variance(draws)) };
      for (const [key, allowed] of Object.entries(ALLOWED)) {
        const distance = Math.abs(found[key] - Number(row[key])) / Number(row.sd);
        expect.soft(distance, `${row.group} ${row.figure} ${row.kind} ${key}`).toBeLessThan(allowed);
      }
    }
  });
});
