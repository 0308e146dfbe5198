import { normalCdf } from '../../stats/distributions';
import { exp, logistic } from '../../stats/elementary';
import { ANSWER_KEY, clamp, drawName, type Recipe } from './recipe';

/** The planted disparity, in standard deviations of risk: the tool scores Group B higher than its risk warrants. */
const RISK_PENALTY = 0.8;

/** People were assessed from New Year 2021 for this many days, so the last of them have not had their two years. */
const DAYS = 800;

const APPEARANCE = 'Failure to appear';

function decileOf(standard: number): number {
  return clamp(Math.ceil(10 * normalCdf(standard)), 1, 10);
}

export const recidivism: Recipe = {
  name: 'Synthetic recidivism sample',
  rows: 4400,
  seed: 12,
  drawRow(random, serial) {
    const race = drawName(random, { 'Group A': 0.48, 'Group B': 0.38, 'Group C': 0.14 });
    const risk = random.normal();
    const measured = 0.85 * risk + 0.45 * random.normal();
    const stated = measured + (race === 'Group B' ? RISK_PENALTY : 0) - 0.23;
    const reoffended = random.uniform() < logistic(-0.5 + 1.2 * risk);
    const absconded = random.uniform() < logistic(-1.3 + 0.6 * risk);
    const month = 1 + random.integer(24);
    return {
      cells: {
        case_number: `R-${serial}`,
        assessed_on: new Date(Date.UTC(2021, 0, 1 + random.integer(DAYS))).toISOString().slice(0, 10),
        race,
        sex: drawName(random, { Female: 0.22, Male: 0.78 }),
        age: Math.round(clamp(18 + exp(2.6 + 0.6 * random.normal()), 18, 80)),
        charge: drawName(random, { Theft: 4, Drugs: 3, Assault: 2, Fraud: 1 }),
        risk_decile: decileOf(stated),
        // The challenger drops the penalty.
        revised_decile: decileOf(measured + 0.15 * random.normal()),
        court_record: reoffended
          ? `Reoffended: new charge in month ${month}`
          : 'No new charge within two years',
        hearings: absconded ? 'Missed a hearing' : 'Attended every hearing',
        [`${ANSWER_KEY}:${APPEARANCE}`]: absconded ? 'positive' : 'negative',
      },
      outcome: reoffended ? 'positive' : 'negative',
    };
  },
  settings: {
    mapping: {
      kind: 'binary',
      auditKind: 'risk',
      id: 'case_number',
      score: { column: 'risk_decile', scale: 'points', threshold: 6 },
      challenger: { column: 'revised_decile', scale: 'points', threshold: 6 },
      tiers: [6, 9],
      tierNames: ['Low', 'Medium', 'High'],
      otherOutcomes: [
        { name: APPEARANCE, event: 'fail to appear', definition: 'Missed a hearing within two years.' },
      ],
      followUp: { started: 'assessed_on', windowDays: 730, asOf: '2024-12-31' },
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
      primaryFigures: ['favourableRate', 'fpr', 'fnr', 'auc', 'riskAtEqualScore'],
      labelBudget: 400,
    },
    labelling: { visibleColumns: ['charge', 'court_record', 'hearings'] },
  },
};
