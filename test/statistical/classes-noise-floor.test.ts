import { expect, it } from 'vitest';
import { fitAudit } from '../../src-main/engines/estimators/estimators';
import { Calibration } from '../../src-main/engines/figures/calibration';
import { wholePool } from '../../src-main/engines/slices';
import { Random } from '../../src-main/stats/random';
import { mean } from '../../src-main/stats/summaries';
import { estimateOf } from '../../src-main/engines/figures/quantities';
import { classInput, syntheticClassCases } from '../support/class-cases';

const CASES = syntheticClassCases({ classes: 4, rows: 2000 });
const FILES = 40;

/** The same rows, each right with the chance that the model states. */
function calibrated(seed) {
  const random = new Random(seed, 1);
  const { predicted, confidence } = CASES;
  const outcome = Int16Array.from(
    predicted,
    (own, row) => (own + Number(random.uniform() > confidence[row])) % 4,
  );
  return { ...CASES, outcome };
}

it.each(
  ['robust', 'counts'].flatMap((method) =>
    [
      ['process', 60],
      ['file', 600],
      ['process', 2000],
    ].map(([scope, labels]) => ({ method, scope, labels })),
  ),
)(
  'the noise floor is the ECE that calibrated models show: $method, $scope, $labels labels',
  ({ labels, ...analysis }) => {
    const found = Array.from({ length: FILES }, (_, seed) => {
      const fit = fitAudit(classInput(calibrated(seed), { analysis, keep: (row) => row < labels }), 'quick');
      const calibration = new Calibration(fit, wholePool(fit.pool));
      return { floor: calibration.noiseFloor(0), ece: estimateOf(calibration.error(0), 0.95).mean };
    });
    const ratio = mean(found.map(({ floor }) => floor)) / mean(found.map(({ ece }) => ece));
    // With few labels the learned model leans on the stated confidence, which here is true, so it errs less than it expects.
    expect(Math.abs(ratio - 1)).toBeLessThan(analysis.method === 'robust' && labels < 100 ? 0.25 : 0.1);
  },
);
