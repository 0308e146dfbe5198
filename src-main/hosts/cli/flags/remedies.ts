import { SETTINGS } from '../../../../shared/setting-table';

/** What the core names that is no row of the table of settings. */
const OTHER_REMEDIES: Partial<Record<string, string>> = {
  reference: '--group',
  overwrite: '--force',
  headerLine: '--header-line',
  entry: 'evenhand undo --help',
};

const SAME_NAME =
  'sheet separator encoding score cuts predicted confidence probabilities top runs budgets count name'.split(
    ' ',
  );

/** The core names the setting that settles an error. Here it becomes a flag. */
export function flagFor(setting = ''): string | undefined {
  if (SAME_NAME.includes(setting)) return `--${setting}`;
  // Many settings have a part called "column", so that name points at no one flag.
  const flag =
    SETTINGS.find(({ path }) => path.at(-1) === setting && setting !== 'column')?.flag ??
    OTHER_REMEDIES[setting];
  return Array.isArray(flag) ? flag[1].split(' ')[0] : flag;
}
