import type { WarningCode } from '../../../shared/estimates';
import type { Block } from '../../../shared/presentation/blocks';
import { warningBlocks, warningTone } from '../../../shared/presentation/warnings';
import type { Evidence } from '../../../shared/report';

type Place = 'findings' | 'data' | 'limits';

const ABOUT_THE_FILE: readonly WarningCode[] = ['file-reading', 'merged-values', 'unusable-rows'];

/** Each warning is printed once. Whatever casts doubt on a finding stands beside the findings. */
export function warningsFor(place: Place, { warnings }: Evidence): Block[] {
  return warningBlocks(
    warnings.filter((warning) => {
      if (ABOUT_THE_FILE.includes(warning.code)) return place === 'data';
      return place === (warningTone(warning) === 'warning' ? 'findings' : 'limits');
    }),
  );
}
