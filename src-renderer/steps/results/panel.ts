import type { Wording } from '../../../shared/presentation/terms';
import type { AttributeResult, Results } from '../../../shared/results';

/** What a panel about one attribute's results is given. */
export interface PanelProps {
  results: Results;
  attribute: AttributeResult;
  mapping: Wording;
}
