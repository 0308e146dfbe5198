import { expect, it } from 'vitest';
import { EDITION_2 } from '../../../src-main/editions/edition-2';
import { casesOfBlocks, fairnessInput, ORDINARY_SAMPLE } from '../../support/fairness-inputs';

// An engine keeps its fit for the report, which must verify whichever tabs were opened before it.
it('gives the same figures from one fit, in whatever order they are asked for', () => {
  const { pool, labels, rules: _, ...choices } = fairnessInput(casesOfBlocks(ORDINARY_SAMPLE));
  const parts = Object.entries({
    results: (audit) => audit.results(),
    sensitivity: (audit) => audit.sensitivity(),
    assessment: (audit) => audit.assessment(),
    answer: (audit) => audit.answer({ task: 'least-accurate', by: 'group', top: 1 }),
    compare: (audit) => audit.compare({ by: 'group', first: 'A', second: 'B' }),
  });
  const [forwards, backwards] = [parts, parts.toReversed()].map((order) => {
    const audit = EDITION_2.analyse({ ...choices, samples: [{ pool, labels }] });
    return Object.fromEntries(order.map(([name, read]) => [name, structuredClone(read(audit))]));
  });
  expect(backwards).toEqual(forwards);
});
