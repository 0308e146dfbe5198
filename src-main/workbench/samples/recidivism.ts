import { normalCdf } from '../../stats/distributions';
import { exp, logistic } from '../../stats/elementary';
import { clamp, drawName, type Recipe } from './recipe';

/** The planted disparity, in standard deviations of risk: the tool scores Group B higher than its risk warrants. */
const RISK_PENALTY = 0.6;

export const recidivism: Recipe = {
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
