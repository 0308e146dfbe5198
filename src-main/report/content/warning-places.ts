import type { Warning } from '../../../shared/estimates';
import type { Block } from '../../../shared/presentation/blocks';
import { warningBlocks, warningTone } from '../../../shared/presentation/warnings';
import type { Evidence } from '../../../shared/report';

type Place = 'findings' | 'data' | 'classifier' | 'limits';

function placeOf(warning: Warning, { results }: Evidence): Place | null {
  // The tables of rows left out, and the section on calibration error, say the same beside the figures.
  if (warning.code === 'unusable-rows' || warning.code === 'ece-bias') return null;
  if (warning.topic === 'file') return 'data';
  if (warning.topic === 'classifier' && results) return 'classifier';
  return warningTone(warning) === 'warning' ? 'findings' : 'limits';
}

/** Each warning has one place. Whatever casts doubt on a finding stands beside the findings. */
export function warningsFor(place: Place, evidence: Evidence): Block[] {
  return warningBlocks(evidence.warnings.filter((warning) => placeOf(warning, evidence) === place));
}
