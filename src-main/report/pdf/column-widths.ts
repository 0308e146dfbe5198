/** What a column's text needs, in points. */
export interface ColumnNeeds {
  /** With every cell wrapped as far as is still readable. */
  least: number;
  /** With no cell of the body wrapped. */
  body: number;
  /** With its heading on one line too. */
  most: number;
}

export function sum(values: readonly number[]): number {
  return values.reduce((total, value) => total + value, 0);
}

/** Widens the narrowest first, so that one column of long text cannot make the short ones wrap. */
function levelled(from: readonly number[], to: readonly number[], total: number): number[] {
  const at = (level: number): number[] =>
    from.map((width, index) => Math.min(to[index], Math.max(width, level)));
  let [low, high] = [0, total];
  while (high - low > 0.01) {
    const middle = (low + high) / 2;
    if (sum(at(middle)) > total) high = middle;
    else low = middle;
  }
  return at(low);
}

/** Widths that add up to the total. Room goes first to the body's text, then to the headings, then evenly. */
export function columnWidths(needs: readonly ColumnNeeds[], total: number): number[] {
  const stages = [
    needs.map(() => 0),
    needs.map(({ least }) => least),
    needs.map(({ least, body }) => Math.max(least, body)),
    needs.map(({ least, body, most }) => Math.max(least, body, most)),
  ];
  const tooWide = stages.findIndex((widths) => sum(widths) > total);
  if (tooWide !== -1) return levelled(stages[tooWide - 1], stages[tooWide], total);
  const widest = stages[stages.length - 1];
  return widest.map((width) => width + (total - sum(widest)) / widest.length);
}
