import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import type { Results } from '../../shared/results';
import { evenhandIn } from '../support/command-line';
import { FILED_REGISTER } from '../support/hmda-register';
import { scratchFolder } from '../support/scratch';

function audit(content: string, flags: string): Results {
  const folder = scratchFolder();
  writeFileSync(join(folder, 'cases.txt'), content);
  return evenhandIn(folder)('audit', 'cases.txt', '--json', ...flags.split(' ')).json();
}

it('adds flags to the ready mapping of a register, and gives no verdict where all are approved', () => {
  const { rows, attributes } = audit(
    FILED_REGISTER,
    '--hmda --group sex --exclude action_taken=3:\tTest --missing action_taken=7',
  );
  const [female, male] = attributes[0].groups;
  expect([rows, attributes.length, female.favourable, male.favourable]).toEqual([4, 1, 1, 2]);
  expect([female.gaps?.favourableRate.verdict, female.ratios?.unfavourableRate]).toEqual([
    'not-estimable',
    null,
  ]);
});

it('gathers repeated outcomes, orders grades, and warns of a flag that keeps only its last value', () => {
  const { attributes, warnings } = audit(
    'grade,sex,status\nA,F,Paid\nB,F,Current\nE,F,Lost\nE,F,Default\nE,F,Paid\nB,M,Default\nE,M,Lost\n',
    '--score grade --threshold B --threshold D --outcome status=Lost --outcome status=Default --missing status=Current --favourable negative --group sex',
  );
  expect(attributes[0].groups.map(({ counts }) => counts)).toEqual([
    { tp: 2, fp: 1, tn: 1, fn: 0 },
    { tp: 1, fp: 0, tn: 0, fn: 1 },
  ]);
  expect(warnings[0]).toMatchObject({
    code: 'repeated-flag',
    parameters: { flag: '--threshold', kept: 'D' },
  });
});
