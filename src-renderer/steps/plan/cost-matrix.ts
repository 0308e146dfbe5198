import type { CostMatrix } from '../../../shared/settings';

const usualCost = (truth: number, predicted: number): number => (truth === predicted ? 0 : 1);

/** The given costs in the order of these classes. Any that they leave out are the usual: 1 for a mistake. */
export function costsFor(classes: string[], given: CostMatrix | null): CostMatrix {
  const places = new Map(given?.classes.map((name, place) => [name, place]));
  const sources = classes.map((name) => places.get(name));
  const values = sources.map((row, truth) =>
    sources.map((column, predicted) =>
      given && row !== undefined && column !== undefined
        ? given.values[row][column]
        : usualCost(truth, predicted),
    ),
  );
  return { classes, values };
}

export function withCost(costs: CostMatrix, truth: number, predicted: number, cost: number): CostMatrix {
  if (!Number.isFinite(cost)) return costs;
  return { ...costs, values: costs.values.with(truth, costs.values[truth].with(predicted, cost)) };
}

export function isUniform({ values }: CostMatrix): boolean {
  return values.every((row, truth) => row.every((cost, predicted) => cost === usualCost(truth, predicted)));
}
