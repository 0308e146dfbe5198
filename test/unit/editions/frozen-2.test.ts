import { describe, expect, it } from 'vitest';
import { RULES } from '../../../src-main/editions/edition-2';
import { digestOf, EDITION_2_AUDITS, editionRows } from '../../support/edition-audits';
import { evidenceOf } from '../../support/evidence';

// Never update these snapshots: a change to how a figure is computed belongs in a new edition.
describe('edition 2', () => {
  it('keeps its digits', async () => {
    const digests: Record<string, string> = {};
    for (const [name, settings] of Object.entries(EDITION_2_AUDITS)) {
      const { population, tally, warnings, results, sensitivity, assessment } = await evidenceOf(
        editionRows(),
        { ...settings, edition: 2 },
      );
      digests[name] = digestOf({ population, tally, warnings, results, sensitivity, assessment });
    }
    await expect(`${JSON.stringify(digests, null, 2)}\n`).toMatchFileSnapshot(
      '../../fixtures/editions/edition-2.json',
    );
  });

  it('keeps its priors, bins and bars', () => {
    expect(digestOf(RULES)).toMatchInlineSnapshot(
      `"3d2623254d9c74fea2a31576c75f32d87a7d3baf2f97c1ae7316a7d3c9cdf4ff"`,
    );
  });
});
