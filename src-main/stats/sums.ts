/** From left to right, since another order would round differently. */
export function sum(values: ArrayLike<number>, from = 0, to = values.length): number {
  let total = 0;
  for (let at = from; at < to; at++) total += values[at];
  return total;
}

export function sumOver<Item>(items: readonly Item[], term: (item: Item) => number): number {
  return items.reduce((total, item) => total + term(item), 0);
}
