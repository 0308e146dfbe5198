import assert from 'node:assert/strict';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';

const ROWS = 200;

/**
 * Takes an installed Evenhand from a scored file to a verified report. `evenhand` runs its command line in
 * `folder` with a passphrase set, returns what it prints and throws if it fails.
 */
export function auditAndVerify(folder: string, evenhand: (args: string[]) => string): void {
  const rows = Array.from({ length: ROWS }, (_, row) => {
    const score = ((row * 37) % 100) / 100;
    return [score, score > ((row * 53) % 97) / 97 ? 1 : 0, row % 3 === 0 ? 'North' : 'South'].join(',');
  });
  writeFileSync(join(folder, 'cases.csv'), ['score,defaulted,region', ...rows].join('\n'));
  evenhand(['identity', 'signer.p12', '--name', 'Test signer']);
  const mapping = [
    '--score',
    'score',
    '--outcome',
    'defaulted',
    '--favourable',
    'negative',
    '--group',
    'region',
  ];
  const signing = ['--report', 'report.pdf', '--identity', 'signer.p12'];
  const results = JSON.parse(evenhand(['audit', 'cases.csv', ...mapping, ...signing, '--json']));
  assert.equal(results.labelled, ROWS);
  evenhand(['verify', 'report.pdf']);
}
