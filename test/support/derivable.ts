/** Whether a set's count follows from those of the published sets, by Gram-Schmidt: not the product's own way. */
export function isDerivable(
  published: readonly number[][],
  cells: number,
): (set: readonly number[]) => boolean {
  const basis: number[][] = [];
  const residual = (set: readonly number[]) =>
    basis.reduce(
      (rest, unit) => {
        const along = rest.reduce((sum, value, cell) => sum + value * unit[cell], 0);
        return rest.map((value, cell) => value - along * unit[cell]);
      },
      Array.from({ length: cells }, (_, cell) => Number(set.includes(cell))),
    );
  for (const set of published) {
    const rest = residual(set);
    const length = Math.hypot(...rest);
    if (length > 1e-8) basis.push(rest.map((value) => value / length));
  }
  return (set) => Math.hypot(...residual(set)) < 1e-8;
}
