import { exp, logistic } from '../../stats/elementary';
import { clamp, drawName, type Recipe } from './recipe';

/** The planted disparity, in log odds: the model overstates the risk of Group B, and of nobody else. */
const LENDING_PENALTY = 0.9;

/** A model that ran in the background while every applicant got the loan, so that every outcome exists. */
export const lending: Recipe = {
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
