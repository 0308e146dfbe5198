import { logistic } from '../../stats/elementary';
import { drawName, type Recipe } from './recipe';

const GRADE_SHARES = { AAA: 6, AA: 12, A: 20, BBB: 24, BB: 18, B: 12, CCC: 8 };
const GRADES = Object.keys(GRADE_SHARES);

/** The planted weakness, in log odds: the model is as sure of BB as of any grade, and far less often right. */
const OVERCONFIDENCE = 1.3;

export const creditGrades: Recipe = {
  name: 'Synthetic credit grades sample',
  rows: 3000,
  seed: 13,
  drawRow(random, serial) {
    const predicted = drawName(random, GRADE_SHARES);
    const sureness = 1.5 + 0.9 * random.normal();
    const right = random.uniform() < logistic(sureness - (predicted === 'BB' ? OVERCONFIDENCE : 0.1));
    const position = GRADES.indexOf(predicted);
    const step = random.uniform() < 0.65 ? 1 : -1;
    const truth = right ? predicted : (GRADES[position + step] ?? GRADES[position - step]);
    return {
      cells: {
        borrower: `B-${serial}`,
        sector: drawName(random, { Retail: 4, Manufacturing: 3, Farming: 1, Services: 4 }),
        predicted_grade: predicted,
        confidence: logistic(sureness).toFixed(3),
        committee_review: `Graded ${truth} after full review`,
      },
      outcome: truth,
    };
  },
  settings: {
    mapping: {
      kind: 'classes',
      id: 'borrower',
      prediction: { form: 'top-class', predicted: 'predicted_grade', confidence: 'confidence' },
    },
    attributes: [{ name: 'Sector', column: 'sector' }],
    plan: {
      system: 'Synthetic credit grading model',
      period: 'None: the data is synthetic',
      outcomeDefinition: 'The grade given after a full review.',
    },
    labelling: { visibleColumns: ['committee_review'], question: { task: 'least-accurate' } },
  },
};
