const FLAG_OF_SETTING: Partial<Record<string, string>> = {
  attributes: '--group',
  reference: '--group',
  intersections: '--intersect',
  exclusions: '--exclude',
  overwrite: '--force',
  visibleColumns: '--show',
  primaryFigures: '--primary',
  labelBudget: '--budget',
  extraClasses: '--class',
  headerLine: '--header-line',
  decimalMark: '--decimal-mark',
  priorScale: '--prior-scale',
  question: '--task',
  entry: 'evenhand undo --help',
};

const SAME_NAME =
  `sheet separator encoding missing id score scale threshold bands decision outcome favourable observable cuts
  truth predicted confidence probabilities costs bins strength method tolerance level seed top runs budgets count name`.split(
    /\s+/,
  );

/** The core names the setting that settles an error. Here it becomes a flag. */
export function flagFor(setting: string | undefined): string | undefined {
  if (setting === undefined) return undefined;
  return SAME_NAME.includes(setting) ? `--${setting}` : FLAG_OF_SETTING[setting];
}
