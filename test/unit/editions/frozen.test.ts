import { createHash } from 'node:crypto';
import { readdirSync, readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { describe, expect, it } from 'vitest';
import { asFormat1 } from '../../../src-main/editions/edition-1/format-1';
import released from '../../fixtures/editions/edition-1.json';
import { digestOf, EDITION_AUDITS, editionRows } from '../../support/edition-audits';
import { evidenceOf } from '../../support/evidence';
import { HAS_RELEASE_ARITHMETIC } from '../../support/release-arithmetic';

const sha256 = (text: string) => createHash('sha256').update(text).digest('hex');

describe('edition 1', () => {
  it.skipIf(!HAS_RELEASE_ARITHMETIC).each(Object.keys(released.audits))(
    'gives the digits that the release gave: %s',
    async (name) => {
      const evidence = await evidenceOf(editionRows(), { ...EDITION_AUDITS[name], edition: 1 });
      const { population, tally, warnings, results, sensitivity, assessment } = asFormat1(evidence, []);
      expect(digestOf({ population, tally, warnings, results, sensitivity, assessment })).toBe(
        released.audits[name],
      );
    },
  );

  it('keeps every constant of its engines, whatever the machine', () => {
    const folder = resolve(import.meta.dirname, '../../../src-main/editions/edition-1');
    const numbers = ['classes', 'fairness', 'stats'].flatMap((part) =>
      readdirSync(join(folder, part), { recursive: true, encoding: 'utf8' })
        .filter((file) => file.endsWith('.ts'))
        .flatMap(
          (file) => readFileSync(join(folder, part, file), 'utf8').match(/\b\d[\d_.]*(e-?\d+)?/g) ?? [],
        ),
    );
    expect(sha256(numbers.sort().join())).toBe(released.constants);
  });
});
