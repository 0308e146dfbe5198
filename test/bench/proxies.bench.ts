import type { Estimate } from '../../shared/estimates';
import { PROXY_READINGS } from '../../shared/proxies';
import { auditRows, type Row } from '../support/audit-rows';
import { printTable } from '../support/bench-output';
import {
  compasRows,
  proxiedSettings,
  RACES,
  syntheticRows,
  trueGap,
  withKnown,
} from '../support/proxied-rows';
import { hasSharedData } from '../support/shared-data';

const RUNS = 400;
const KNOWN = 500;
const ROWS = 7000;

const POOLS: [name: string, rows: () => Row[]][] = [
  ['Synthetic, sound', () => syntheticRows(ROWS, 1, { signal: 2 })],
  ['Synthetic, flawed', () => syntheticRows(ROWS, 2, { signal: 1.5, confidence: 3, redlining: 1.5 })],
];
if (hasSharedData) POOLS.unshift(['COMPAS', compasRows]);
else console.log('COMPAS was skipped: set EVENHAND_DATA.');

const points = (share: number): string => (100 * share).toFixed(1);
const mean = (values: readonly number[]): number =>
  values.reduce((sum, value) => sum + value) / values.length;
const width = ({ lower, upper }: Estimate): number => upper - lower;

const [alone, calibrated]: string[][][] = [[], []];
for (const [name, make] of POOLS) {
  const rows = make();
  const [{ groups }] = auditRows(rows, proxiedSettings('none')).results().attributes;
  const { proxy } = groups.find((group) => group.name === 'Black') ?? {};
  alone.push([
    name,
    ...[trueGap(rows, 'Black'), ...PROXY_READINGS.flatMap((each) => proxy?.[each]?.mean ?? [])].map(points),
  ]);

  const runs = Array.from({ length: RUNS }, (_, seed) => {
    const partly = withKnown(rows, KNOWN, seed + 1);
    const settings = proxiedSettings('random');
    const counted = { ...settings, attributes: [{ name: 'race', column: 'race', reference: 'White' }] };
    const sample = partly.filter(({ race }) => race !== '');
    return [auditRows(partly, settings), auditRows(sample, counted)].map(
      ({ results }) => results().attributes[0].groups,
    );
  });
  for (const race of RACES.slice(1)) {
    const truth = trueGap(rows, race);
    const pairs = runs.map((both) =>
      both.map((each) => each.find((group) => group.name === race)?.gaps?.favourableRate as Estimate),
    );
    const covered = (which: number): string =>
      points(mean(pairs.map((pair) => Number(pair[which].lower <= truth && truth <= pair[which].upper))));
    const widths = [0, 1].map((which) => points(mean(pairs.map((pair) => width(pair[which])))));
    const narrower = points(mean(pairs.map(([own, theirs]) => Number(width(own) <= width(theirs)))));
    calibrated.push([name, race, covered(0), covered(1), ...widths, narrower]);
  }
}
printTable(
  'The gap of Black against White from the proxy alone, in points',
  ['Pool', 'True', 'Weighted', 'Linear', 'Thresholded'],
  alone,
);
printTable(
  `With ${KNOWN} groups known at random, over ${RUNS} runs`,
  ['Pool', 'Group', 'Covered, %', 'By counting, %', 'Width, points', 'By counting', 'No wider, %'],
  calibrated,
);
