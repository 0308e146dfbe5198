import { writeFileSync } from 'node:fs';
import type { SettingsInput } from '../../shared/settings';
import { Random } from '../../src-main/stats/random';

export interface Loan {
  id: string;
  sex: string;
  risk: number;
  defaulted: boolean;
}

/** Synthetic, with calibrated scores. The `truth` column is complete, and `outcome` holds what `supplies` lets through. */
export function writeLoanFile(
  file: string,
  rows: number,
  supplies: (loan: Loan) => boolean = () => false,
): Loan[] {
  const random = new Random(7);
  const loans = Array.from({ length: rows }, (_, row) => {
    const risk = Number(random.uniform().toFixed(3));
    const sex = random.uniform() < 0.4 ? 'Female' : 'Male';
    return { id: `L${String(row).padStart(5, '0')}`, sex, risk, defaulted: random.uniform() < risk };
  });
  const lines = loans.map((loan, row) => {
    const truth = Number(loan.defaulted);
    return [loan.id, loan.sex, 20 + (row % 60), loan.risk, supplies(loan) ? truth : '', truth].join(',');
  });
  writeFileSync(file, `loan,sex,age,risk,outcome,truth\n${lines.join('\n')}\n`);
  return loans;
}

/** `counts` needs no sampler, which keeps tests of the workbench quick. */
export const LOAN_SETTINGS = {
  mapping: {
    kind: 'binary',
    id: 'loan',
    score: { column: 'risk', scale: 'probability', threshold: 0.5 },
    outcome: { column: 'outcome' },
    favourable: 'negative',
    event: 'default',
  },
  attributes: [{ name: 'sex', column: 'sex' }],
  plan: { primaryFigures: ['accuracy'] },
  analysis: { method: 'counts' },
} satisfies SettingsInput;

export const LOAN_MAPPING_FLAGS =
  '--id loan --score risk --outcome outcome --favourable negative --group sex'.split(' ');
export const LOAN_FLAGS = [...LOAN_MAPPING_FLAGS, '--primary', 'accuracy'];
