import type { Sample } from '../../../shared/project';
import { Random } from '../../stats/random';
import { creditGrades } from './credit-grades';
import { lending } from './lending';
import { recidivism } from './recidivism';
import type { Recipe } from './recipe';

export const SAMPLE_RECIPES: Record<Sample, Recipe> = { lending, recidivism, 'credit-grades': creditGrades };

export const ANSWER_KEY = 'answer_key';

export function sampleCsv(recipe: Recipe): string {
  const random = new Random(recipe.seed);
  const rows = Array.from({ length: recipe.rows }, (_, row) => {
    const { cells, outcome } = recipe.drawRow(random, row + 1);
    return { ...cells, [ANSWER_KEY]: outcome };
  });
  return [Object.keys(rows[0]), ...rows.map((row) => Object.values(row))]
    .map((cells) => `${cells.join(',')}\n`)
    .join('');
}
