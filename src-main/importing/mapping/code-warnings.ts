import type { Warning } from '../../../shared/estimates';
import type { CaseSettings } from '../../../shared/settings';
import type { BinaryCases, ClassCases } from '../../engines/cases';
import { matchColumn, type ColumnUse } from '../columns';
import { erasureWarnings } from './missing-codes';
import { readNumbers } from './number-column';
import { checkNumbers } from './suspect-codes';

/** Codes that were read as missing and may be values, and values of a score or a banded group that may be codes. */
export function codeWarnings(
  uses: readonly ColumnUse[],
  settings: CaseSettings,
  cases: Pick<BinaryCases, 'kind' | 'score'> | Pick<ClassCases, 'kind'>,
  analysed: Uint8Array,
): Warning[] {
  const isBanded = ({ source, column }: ColumnUse): boolean =>
    settings.attributes.some(
      (own) => own.cuts.length > 0 && matchColumn(source.columns, own.column) === column,
    );
  const suspects = uses.flatMap((use) => {
    if (use.setting === 'attributes' && isBanded(use))
      return checkNumbers(use, readNumbers(use, settings.mapping).values, analysed);
    const score = use.setting === 'score' && cases.kind === 'binary' ? cases.score : null;
    return score?.scale === 'points' ? checkNumbers(use, score.values, analysed) : [];
  });
  return [...suspects, ...erasureWarnings(uses, settings)];
}
