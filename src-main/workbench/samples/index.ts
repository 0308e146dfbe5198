import type { Sample } from '../../../shared/project';
import { creditGrades } from './credit-grades';
import { lending } from './lending';
import { recidivism } from './recidivism';
import type { Recipe } from './recipe';

export { ANSWER_KEY, sampleCsv } from './recipe';

export const SAMPLE_RECIPES: Record<Sample, Recipe> = { lending, recidivism, 'credit-grades': creditGrades };
