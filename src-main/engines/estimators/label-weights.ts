import { isDisputed, splitByDispute } from '../challenger/cells';
import type { Sample } from '../input';
import { countBy } from '../tallies';

/** Enough for weights, which need only be near. */
const ITERATIONS = 20;

/** By cell: how many unlabelled rows one of its labels stands for. The cases that a challenger disputes are drawn apart. */
export function labelWeights(sample: Sample, strength: number): number[] {
  const { pool } = sample;
  const kinds = pool.kind === 'binary' && pool.challenger ? splitByDispute(sample) : [sample];
  const weights = kinds.map((own) => weightsBySide(own, strength));
  return pool.cells.map(
    ({ profile, predicted }, cell) => weights[Number(isDisputed(pool, cell))][2 * profile + predicted],
  );
}

/**
 * At 2 x profile + side.
 *
 * Labels chosen for one attribute are uneven within another's groups. Where a profile has many labels, its own count
 * says how uneven. Where most profiles have one or none it cannot, and the rate that the queue's arms imply stands in,
 * with the `strength` of that many labels. The weight is the posterior mean of rows per label under that Gamma prior.
 */
function weightsBySide(sample: Sample, strength: number): number[] {
  const { pool, labels } = sample;
  const { profiles } = pool.population;
  const strata = countBy(pool, labels, 2 * profiles, ({ profile, predicted }) => 2 * profile + predicted);

  // A case can be picked through any of its arms, so its rate is the sum of theirs. This is the EM fit of those rates.
  const attributes = pool.population.partitions
    .filter(({ parts }) => parts.length === 1)
    .map(({ groups, groupOfProfile }) => ({
      armOf: strata.map((_, stratum) => 2 * groupOfProfile[stratum >> 1] + (stratum & 1)),
      rates: new Float64Array(2 * groups.length).fill(1),
    }));
  const sumRates = (): number[] =>
    strata.map((_, stratum) => attributes.reduce((sum, { armOf, rates }) => sum + rates[armOf[stratum]], 0));
  for (let iteration = 0; iteration < ITERATIONS; iteration++) {
    const totals = sumRates();
    for (const attribute of attributes) {
      const [credit, size] = [0, 0].map(() => new Float64Array(attribute.rates.length));
      strata.forEach(({ rows, labelled }, stratum) => {
        if (labelled > 0) credit[attribute.armOf[stratum]] += labelled / totals[stratum];
        size[attribute.armOf[stratum]] += rows;
      });
      attribute.rates = attribute.rates.map((rate, arm) => (rate * credit[arm]) / Math.max(1, size[arm]));
    }
  }
  return sumRates().map((rate, stratum) => {
    const { rows, labelled } = strata[stratum];
    const implied = rate > 0 ? Math.max(0, 1 / rate - 1) : 0;
    return (strength * implied + rows - labelled) / (strength + labelled - 1);
  });
}
