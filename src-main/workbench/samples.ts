import type { Sample } from '../../shared/project';
import type { SettingsInput } from '../../shared/settings';
import { normalCdf } from '../stats/distributions';
import { exp, logistic } from '../stats/elementary';
import { Random } from '../stats/random';
import { drawIndex } from '../stats/variates';

interface Recipe {
  name: string;
  rows: number;
  seed: number;
  /** Values never hold a comma or a quote. `outcome` goes in the answer key, which the labeller is not shown. */
  drawRow(random: Random, serial: string): { cells: Record<string, string | number>; outcome: string };
  settings: SettingsInput;
}

function drawName<Name extends string>(random: Random, shares: Record<Name, number>): Name {
  return (Object.keys(shares) as Name[])[drawIndex(random, Object.values<number>(shares))];
}

function clamp(value: number, least: number, most: number): number {
  return Math.min(most, Math.max(least, value));
}

/** The planted disparity, in log odds: the model overstates the risk of Group B, and of nobody else. */
const LENDING_PENALTY = 0.9;

/** A model that ran in the background while every applicant got the loan, so that every outcome exists. */
const lending: Recipe = {
  name: 'Synthetic lending sample',
  rows: 6000,
  seed: 11,
  drawRow(random, serial) {
    const ethnicity = drawName(random, { 'Group A': 0.56, 'Group B': 0.27, 'Group C': 0.15, '': 0.02 });
    const risk = -1.2 + 1.3 * random.normal();
    const stated = risk + 0.35 * random.normal() + (ethnicity === 'Group B' ? LENDING_PENALTY : 0);
    const defaulted = random.uniform() < logistic(risk);
    const month = 3 + random.integer(30);
    return {
      cells: {
        application: `L-${serial}`,
        ethnicity,
        sex: drawName(random, { Female: 0.48, Male: 0.52 }),
        age: Math.round(clamp(46 + 15 * random.normal(), 19, 88)),
        purpose: drawName(random, { Car: 3, 'Home repair': 2, 'Debt consolidation': 4, Education: 1 }),
        amount: 500 * Math.round(clamp(exp(3 + 0.6 * random.normal()), 2, 100)),
        default_probability: clamp(logistic(stated), 0.001, 0.999).toFixed(3),
        servicing_record: defaulted ? `Defaulted: written off in month ${month}` : 'Repaid in full',
      },
      outcome: defaulted ? 'positive' : 'negative',
    };
  },
  settings: {
    mapping: {
      kind: 'binary',
      id: 'application',
      score: { column: 'default_probability', scale: 'probability', threshold: 0.4 },
      favourable: 'negative',
      event: 'default',
    },
    attributes: [
      { name: 'Ethnicity', column: 'ethnicity', reference: 'Group A' },
      { name: 'Age', column: 'age', cuts: [62] },
    ],
    plan: {
      system: 'Synthetic loan default model',
      period: 'None: the data is synthetic',
      outcomeDefinition: 'The loan was written off within 36 months.',
    },
    labelling: { visibleColumns: ['purpose', 'amount', 'servicing_record'] },
  },
};

/** The planted disparity, in standard deviations of risk: the tool scores Group B higher than its risk warrants. */
const RISK_PENALTY = 0.6;

const recidivism: Recipe = {
  name: 'Synthetic recidivism sample',
  rows: 4000,
  seed: 12,
  drawRow(random, serial) {
    const race = drawName(random, { 'Group A': 0.48, 'Group B': 0.38, 'Group C': 0.14 });
    const risk = random.normal();
    const stated = 0.85 * risk + 0.45 * random.normal() + (race === 'Group B' ? RISK_PENALTY : 0) - 0.23;
    const reoffended = random.uniform() < logistic(-0.5 + 1.2 * risk);
    const month = 1 + random.integer(24);
    return {
      cells: {
        case_number: `R-${serial}`,
        race,
        sex: drawName(random, { Female: 0.22, Male: 0.78 }),
        age: Math.round(clamp(18 + exp(2.6 + 0.6 * random.normal()), 18, 80)),
        charge: drawName(random, { Theft: 4, Drugs: 3, Assault: 2, Fraud: 1 }),
        risk_decile: clamp(Math.ceil(10 * normalCdf(stated)), 1, 10),
        court_record: reoffended
          ? `Reoffended: new charge in month ${month}`
          : 'No new charge within two years',
      },
      outcome: reoffended ? 'positive' : 'negative',
    };
  },
  settings: {
    mapping: {
      kind: 'binary',
      id: 'case_number',
      score: { column: 'risk_decile', scale: 'points', threshold: 6 },
      favourable: 'negative',
      event: 'reoffend',
    },
    attributes: [
      { name: 'Race', column: 'race', reference: 'Group A' },
      { name: 'Sex', column: 'sex', reference: 'Male' },
    ],
    plan: {
      system: 'Synthetic pretrial risk tool',
      period: 'None: the data is synthetic',
      outcomeDefinition: 'Charged with a new offence within two years.',
    },
    labelling: { visibleColumns: ['charge', 'court_record'] },
  },
};

const GRADE_SHARES = { AAA: 6, AA: 12, A: 20, BBB: 24, BB: 18, B: 12, CCC: 8 };
const GRADES = Object.keys(GRADE_SHARES);

/** The planted weakness, in log odds: the model is as sure of BB as of any grade, and far less often right. */
const OVERCONFIDENCE = 1.3;

const creditGrades: Recipe = {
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

export const SAMPLE_RECIPES: Record<Sample, Recipe> = { lending, recidivism, 'credit-grades': creditGrades };

export const ANSWER_KEY = 'answer_key';

export function sampleCsv(recipe: Recipe): string {
  const random = new Random(recipe.seed);
  const rows = Array.from({ length: recipe.rows }, (_, row) => {
    const { cells, outcome } = recipe.drawRow(random, String(row + 1).padStart(5, '0'));
    return { ...cells, [ANSWER_KEY]: outcome };
  });
  return [Object.keys(rows[0]), ...rows.map((row) => Object.values(row))]
    .map((cells) => `${cells.join(',')}\n`)
    .join('');
}
