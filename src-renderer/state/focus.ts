import type { Figure } from '../../shared/figures';
import { findingsOf, withVerdict } from '../../shared/presentation/compared-gaps';
import { leadingGap } from '../../shared/presentation/findings';
import type { AttributeResult, Results } from '../../shared/results';
import { viewpoint } from './viewpoint.svelte';

/** The attribute that the auditor chose, or else that of the leading finding. */
export function attributeInFocus(results: Results): AttributeResult | undefined {
  const chosen = results.attributes.find(({ name }) => name === viewpoint.attribute);
  return chosen ?? leadingGap(results)?.attribute ?? results.attributes.at(0);
}

/** Of these figures, the one that the auditor chose, or else the first that shows a gap. */
export function figureInFocus(attribute: AttributeResult, figures: readonly Figure[]): Figure {
  const chosen = figures.find((figure) => figure === viewpoint.figure);
  return chosen ?? withVerdict(findingsOf(attribute, figures), 'gap').at(0)?.figure ?? figures[0];
}
