import type { Warning, WarningCode } from '../../../shared/estimates';
import type { Block } from '../../../shared/presentation/blocks';
import { warningBlocks, warningTone } from '../../../shared/presentation/warnings';
import type { Evidence } from '../../../shared/report';

type Place = 'findings' | 'data' | 'classifier' | 'limits';

const ABOUT_THE_FILE: readonly WarningCode[] = ['file-reading', 'merged-values'];

function placeOf(warning: Warning, { results }: Evidence): Place | null {
  // The findings count these rows, and the tables of rows left out give their causes.
  if (warning.code === 'unusable-rows') return null;
  // The section on calibration error says the same, beside the figures.
  if (warning.code === 'ece-bias') return null;
  if (ABOUT_THE_FILE.includes(warning.code)) return 'data';
  if (results && !results.warnings.some(({ message }) => message === warning.message)) return 'classifier';
  return warningTone(warning) === 'warning' ? 'findings' : 'limits';
}

/** Each warning has one place. Whatever casts doubt on a finding stands beside the findings. */
export function warningsFor(place: Place, evidence: Evidence): Block[] {
  return warningBlocks(evidence.warnings.filter((warning) => placeOf(warning, evidence) === place));
}
