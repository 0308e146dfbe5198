import { mean } from '../../../src-main/stats/summaries';
import { printTable } from '../../support/bench-output';
import { GAP_FIGURES, MODEL_FREE } from '../../support/coverage-trials';
import { readSharedCsv } from '../../support/shared-data';
import { BUDGETS, MAIN, MISLEADING_FAMILIES, SPLITS, WAVY } from './scenarios';
import { cellCoverages, distinct, ESTIMATORS, points, where, type Entry } from './tally';

const METHODS = ['counts', 'hierarchical', 'robust'] as const;

export function printMainTables(main: readonly Entry[]): void {
  const summary = (entries: Entry[]): string =>
    entries.length === 0
      ? ''
      : `${points(entries, 'error').toFixed(2)} / ${points(entries, 'width').toFixed(1)} / ${points(entries, 'covered').toFixed(1)}%`;
  const rows = GAP_FIGURES.flatMap((figure) =>
    BUDGETS.map((budget) => [
      ...[figure, budget],
      ...ESTIMATORS.map(({ method, strategy }) => summary(where(main, { figure, budget, method, strategy }))),
    ]),
  );
  printTable(
    `${MAIN}: error / width / coverage`,
    ['Gap', 'Labels', ...ESTIMATORS.map(({ title }) => title)],
    rows,
  );
}

/** Only the cells and budgets that both studies have. */
export function printPublishedDistance(main: readonly Entry[]): void {
  const published = readSharedCsv('reference/published-errors.csv');
  const accuracy = where(main, { figure: 'accuracy', strategy: 'random' });
  const pairs = published.flatMap((row) => {
    const split = SPLITS.find((candidate) => candidate.published === `${row.dataset} ${row.attribute}`);
    const own = where(accuracy, { name: `${split?.name} ${row.score}`, budget: Number(row.labels) });
    return own.length > 0 ? [{ row, own, split: split.name }] : [];
  });
  const rowOf = (title: string, chosen: typeof pairs): (string | number)[] => [
    ...[title, chosen.length],
    ...METHODS.map((method) => {
      const ours = mean(chosen.map(({ own }) => points(where(own, { method }), 'error'))).toFixed(1);
      return method === 'robust'
        ? ours
        : `${ours} / ${mean(chosen.map(({ row }) => Number(row[method]))).toFixed(1)}`;
    }),
  ];
  printTable(
    'Error of the accuracy gap: here / published',
    ['Over', 'Cells', ...METHODS],
    [
      ...BUDGETS.map((budget) =>
        rowOf(
          `${budget} labels`,
          pairs.filter(({ row }) => Number(row.labels) === budget),
        ),
      ),
      ...SPLITS.map(({ name }) =>
        rowOf(
          name,
          pairs.filter(({ split }) => split === name),
        ),
      ),
      rowOf('all', pairs),
    ],
  );
}

/** Real data by family, and synthetic pools one by one. */
export function printFamilies(entries: readonly Entry[]): void {
  const chosen = where(entries, { strategy: 'default' });
  const budgets = BUDGETS.filter((budget) => budget >= MODEL_FREE.from);
  const rowOf = (title: string, own: readonly Entry[]): string[] => [
    title,
    ...(['robust', 'model-free'] as const).flatMap((method) =>
      budgets.map((budget) => {
        const cells = where(own, { method, budget });
        return `${points(cells, 'covered').toFixed(0)} (${cellCoverages(cells)[0].coverage.toFixed(0)})`;
      }),
    ),
  ];
  const rows = distinct(chosen, 'family').flatMap((family) => {
    const own = where(chosen, { family });
    return [WAVY, ...MISLEADING_FAMILIES].includes(family)
      ? distinct(own, 'name').map((name) => rowOf(`${family}: ${name}`, where(own, { name })))
      : [rowOf(family, own)];
  });
  const columns = ['Credible', 'Model-free'].flatMap((title) =>
    budgets.map((budget) => `${title}, ${budget}`),
  );
  printTable('Coverage with chosen labels, %: mean (least cell)', ['Data', ...columns], rows);
}
