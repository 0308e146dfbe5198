import type { replayOf } from '../../support/class-selectors';

/** Scales the usual number of runs. */
export type Runs = (usual: number) => number;

export function printRow(...cells: (string | number)[]): void {
  console.log(`| ${cells.join(' | ')} |`);
}

export function printHead(...columns: string[]): void {
  console.log();
  printRow(...columns);
  printRow(...columns.map(() => '---'));
}

export function percent(share: number, digits = 1): string {
  return (100 * share).toFixed(digits);
}

type Replayed = ReturnType<typeof replayOf>;

export function shareNeeded({ labelsNeeded, noise, curve, rows }: Replayed): string {
  if (labelsNeeded === null) return `over ${percent(curve[curve.length - 1].labels / rows, 0)}`;
  return `${percent(labelsNeeded)} ± ${percent(noise)}`;
}

export function labelsNeeded({ labelsNeeded, noise, rows }: Replayed): string {
  const count = (share: number) => Math.round(share * rows).toLocaleString('en');
  return labelsNeeded === null ? 'never' : `${count(labelsNeeded)} ± ${count(noise)}`;
}
