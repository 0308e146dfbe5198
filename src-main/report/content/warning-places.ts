import type { Warning } from '../../../shared/estimates';
import type { Block } from '../../../shared/presentation/blocks';
import { isGrave } from '../../../shared/presentation/main-limit';
import { warningBlocks, warningTone } from '../../../shared/presentation/warnings';
import type { Evidence } from '../../../shared/report';

type Place = 'data' | 'classifier' | 'limits';

function placeOf(warning: Warning, { results }: Evidence): Place | null {
  // The tables of rows left out, and the section on calibration error, say the same beside the figures.
  if (warning.code === 'unusable-rows' || warning.code === 'ece-bias') return null;
  // The guide to the verdicts says this, and page 1 has the counts.
  if (warning.code === 'many-comparisons') return null;
  // Page 1 opens with these.
  if (isGrave(warning)) return null;
  if (warning.topic === 'file' && warningTone(warning) === 'info') return 'data';
  if (warning.topic === 'classifier' && results) return 'classifier';
  return 'limits';
}

/** Each warning has one place. Whatever casts doubt on a finding is in the body, which cannot be left out. */
export function warningsFor(place: Place, evidence: Evidence): Block[] {
  return warningBlocks(evidence.warnings.filter((warning) => placeOf(warning, evidence) === place));
}
