export function printTable(
  title: string,
  columns: readonly string[],
  rows: readonly (string | number)[][],
): void {
  const lines = [columns, columns.map(() => '---'), ...rows].map((cells) => `| ${cells.join(' | ')} |`);
  console.log(`\n${title}\n\n${lines.join('\n')}`);
}

export interface Target {
  target: string;
  found: string;
  met: boolean;
}

export function printTargets(targets: readonly Target[]): void {
  const rows = targets.map(({ target, found, met }) => [target, found, met ? 'met' : 'MISSED']);
  printTable('Targets', ['Target', 'Found', 'Result'], rows);
}
