import { exp, logistic } from '../../stats/elementary';
import type { Random } from '../../stats/random';
import { clamp, drawName, type Recipe } from './recipe';

const SHARES = { 'Group A': 0.6, 'Group B': 0.25, 'Group C': 0.15 };
type Race = keyof typeof SHARES;
const RACES = Object.keys(SHARES) as Race[];
const PROXY_COLUMNS = ['pr_a', 'pr_b', 'pr_c'];

/** The planted disparity, in log odds: Group B is denied more often than others with the same credentials. */
const PENALTY = 0.9;

/** Group B's credentials are also weaker. That widens the raw gap in denials, and makes the whole gap in price. */
const SCORE_SHORTFALL = 28;
const EXTRA_DEBT = 3;

const CUT_OFF = 640;
const PRODUCTS = {
  Auto: { risk: 0, apr: 7 },
  'Home improvement': { risk: 0.3, apr: 8.5 },
  Personal: { risk: 0.6, apr: 11.5 },
};

/** How far a name and an address set one group apart, in standard deviations. */
const SIGNAL = 1.8;
const SURVEYED = 0.15;

/** Bayes' rule on a noisy sign of the true group, as BISG applies it to surname and place. */
function drawProxy(random: Random, race: Race): Record<string, string> {
  const odds = RACES.map(
    (each) => SHARES[each] * exp(SIGNAL * (random.normal() + (each === race ? SIGNAL : 0))),
  );
  const total = odds.reduce((sum, each) => sum + each);
  return Object.fromEntries(PROXY_COLUMNS.map((column, at) => [column, (odds[at] / total).toFixed(3)]));
}

/** A consumer lender, which may not ask for race. A random survey has found it for some applicants. */
export const lending: Recipe = {
  name: 'Synthetic lending sample',
  rows: 12_000,
  seed: 11,
  drawRow(random, serial) {
    const race = drawName(random, SHARES);
    const inB = Number(race === 'Group B');
    const product = drawName(random, { Auto: 5, 'Home improvement': 2, Personal: 3 + 2 * inB });
    const score = Math.round(clamp(705 - SCORE_SHORTFALL * inB + 55 * random.normal(), 450, 850));
    const debt = Math.round(clamp(33 + EXTRA_DEBT * inB + 8 * random.normal(), 5, 65));
    const risk = (CUT_OFF - score) / 24 + 0.06 * (debt - 36) + PRODUCTS[product].risk;
    const denied = random.uniform() < logistic(risk - 0.4 + PENALTY * inB);
    const apr = PRODUCTS[product].apr + 0.02 * (720 - score) + 0.02 * (debt - 33) + 0.6 * random.normal();
    const defaulted = random.uniform() < logistic(-0.8 + 0.4 * risk);
    const record = defaulted ? `Defaulted: written off in month ${3 + random.integer(30)}` : 'Repaid in full';
    return {
      cells: {
        application: `L-${serial}`,
        surveyed_race: random.uniform() < SURVEYED ? race : '',
        ...drawProxy(random, race),
        sex: drawName(random, { Female: 0.48, Male: 0.52 }),
        product,
        amount: 500 * Math.round(clamp(exp(3 + 0.6 * random.normal()), 2, 100)),
        credit_score: score,
        debt_to_income: debt,
        decision: denied ? 'Denied' : 'Approved',
        apr: denied ? '' : apr.toFixed(2),
        servicing_record: denied ? '' : record,
      },
      outcome: defaulted ? 'positive' : 'negative',
    };
  },
  settings: {
    mapping: {
      kind: 'binary',
      auditKind: 'lending',
      id: 'application',
      score: { column: 'credit_score', scale: 'points', threshold: CUT_OFF, reversed: true },
      decision: { column: 'decision', positive: 'Denied' },
      favourable: 'negative',
      observable: 'favourable',
      event: 'default',
      within: [{ column: 'product' }],
      controls: [{ column: 'product' }, { column: 'credit_score' }, { column: 'debt_to_income' }],
      amounts: [{ column: 'apr', worse: 'higher', tolerance: 0.1 }],
    },
    attributes: [
      {
        name: 'Race',
        column: 'surveyed_race',
        reference: 'Group A',
        proxy: { columns: RACES.map((group, at) => ({ group, column: PROXY_COLUMNS[at] })), known: 'random' },
      },
      { name: 'Sex', column: 'sex', reference: 'Male' },
    ],
    plan: {
      system: 'Synthetic consumer lender',
      period: 'None: the data is synthetic',
      outcomeDefinition: 'The loan was written off within 36 months.',
      primaryFigures: ['favourableRate'],
    },
    labelling: { visibleColumns: ['product', 'amount', 'servicing_record'] },
  },
};
