import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { Random } from '../../../src-main/stats/random';

export interface Loan {
  id: string;
  race: string;
  age: number;
  branch: string;
  /** Null in the one row that cannot be used. */
  score: number | null;
  defaulted: boolean;
}

/** Text that a page or a spreadsheet might take for something else. */
export const MARKUP_GROUP = '<b>Łódź</b>';

const RACES = ['Alder', 'Alder', 'Alder', 'Birch', 'Birch', MARKUP_GROUP];

async function writeCsv(file: string, rows: unknown[][]): Promise<string> {
  await writeFile(file, rows.map((cells) => `${cells.join(',')}\n`).join(''));
  return file;
}

function inventLoans(): Loan[] {
  const random = new Random(7);
  return Array.from({ length: 400 }, (_, row): Loan => {
    const race = row % 100 === 99 ? '' : RACES[random.integer(RACES.length)];
    const risk = 0.05 + 0.7 * random.uniform();
    return {
      id: `A-${String(row + 1).padStart(4, '0')}`,
      race,
      age: 20 + random.integer(60),
      branch: row % 20 === 0 ? 'Test' : ['North', 'South'][row % 2],
      score: row === 5 ? null : Number((risk + (race === 'Birch' ? 0.2 : 0)).toFixed(2)),
      defaulted: random.uniform() < risk,
    };
  });
}

/** Scored applications whose outcomes are returned but are not in the file. */
export async function writeLoans(folder: string): Promise<{ file: string; loans: Loan[] }> {
  const loans = inventLoans();
  const rows = loans.map(({ id, race, age, branch, score }) => [id, race, age, branch, score]);
  return {
    loans,
    file: await writeCsv(join(folder, 'loans.csv'), [['id', 'race', 'age', 'branch', 'score'], ...rows]),
  };
}

/** The usable applications, with the outcomes of those that `isKnown` accepts. */
export async function writeLabelledLoans(
  folder: string,
  isKnown: (score: number) => boolean = () => true,
): Promise<{ file: string; loans: (Loan & { score: number })[] }> {
  const loans = inventLoans().flatMap(({ score, ...loan }) => (score === null ? [] : [{ ...loan, score }]));
  const rows = loans.map(({ id, race, score, defaulted }) => [
    id,
    race,
    score,
    isKnown(score) ? Number(defaulted) : '',
  ]);
  return {
    loans,
    file: await writeCsv(join(folder, 'labelled.csv'), [['id', 'race', 'score', 'outcome'], ...rows]),
  };
}

/** A classifier with too many classes for a key each. Returns each case's true class. */
export async function writeTiers(folder: string): Promise<{ file: string; truths: Map<string, string> }> {
  const random = new Random(11);
  const tier = (index: number): string => `Tier ${index + 1}`;
  const truths = new Map<string, string>();
  const rows = Array.from({ length: 240 }, (_, row) => {
    const [id, predicted, confidence] = [`T-${row + 1}`, row % 12, 0.5 + 0.49 * random.uniform()];
    truths.set(id, tier(random.uniform() < confidence ? predicted : (predicted + 1) % 12));
    return [id, tier(predicted), confidence.toFixed(3)];
  });
  return {
    truths,
    file: await writeCsv(join(folder, 'tiers.csv'), [['id', 'predicted', 'confidence'], ...rows]),
  };
}

export function writeAnswers(
  folder: string,
  name: string,
  answers: [id: string, outcome: string][],
): Promise<string> {
  return writeCsv(join(folder, name), [['id', 'outcome'], ...answers]);
}
