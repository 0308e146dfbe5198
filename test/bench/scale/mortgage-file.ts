import { closeSync, openSync, writeSync } from 'node:fs';
import { logistic } from '../../../src-main/stats/elementary';
import { Random } from '../../../src-main/stats/random';
import { drawIndex } from '../../../src-main/stats/variates';

const RACES = ['White', 'Black', 'Asian', 'Hispanic', 'Native American', ''];
const RACE_SHARES = [60, 13, 8, 15, 1, 3];
const PURPOSES = ['purchase', 'refinance', 'improvement', 'other'];
const ROWS_PER_WRITE = 10_000;

export const MORTGAGE_FLAGS =
  '--id application --score risk --favourable negative --group race --group sex'.split(' ');

/** Synthetic, in ten columns. `defaulted` is complete, and `checked` holds about a thousand of its values. */
export function writeMortgageFile(file: string, rows: number): void {
  const random = new Random(1);
  const descriptor = openSync(file, 'w');
  writeSync(descriptor, 'application,race,sex,age,state,purpose,amount,risk,defaulted,checked\n');
  for (let first = 0; first < rows; first += ROWS_PER_WRITE) {
    const lines = Array.from({ length: Math.min(ROWS_PER_WRITE, rows - first) }, (_, offset) => {
      const risk = logistic(-1 + 1.4 * random.normal());
      const defaulted = Number(random.uniform() < risk);
      const cells = [
        `A${String(first + offset).padStart(9, '0')}`,
        RACES[drawIndex(random, RACE_SHARES)],
        random.uniform() < 0.5 ? 'Female' : 'Male',
        18 + random.integer(70),
        `S${random.integer(50)}`,
        PURPOSES[random.integer(PURPOSES.length)],
        1000 * (20 + random.integer(900)),
        risk.toFixed(6),
        defaulted,
        random.uniform() < 1000 / rows ? defaulted : '',
      ];
      return `${cells.join(',')}\n`;
    });
    writeSync(descriptor, lines.join(''));
  }
  closeSync(descriptor);
}
