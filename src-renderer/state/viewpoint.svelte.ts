import type { PlannedFigure } from '../../shared/figures';
import { findingsOf, withVerdict } from '../../shared/presentation/compared-gaps';
import { allStatements } from '../../shared/presentation/findings';
import { leadingStatements } from '../../shared/presentation/summary';
import type { AttributeResult, Results } from '../../shared/results';
import { goTo } from './navigation.svelte';
import { opened } from './project.svelte';

/** What the auditor was looking at, so that it is still there after a visit to another step. Null is not yet chosen. */
interface Viewpoint {
  labelTab: 'cases' | 'batches' | 'second' | 'setup' | null;
  /** The way that an interval moves can hint at a case's group or prediction, so a labeller may look away. */
  hidesProgress: boolean;
  resultsTab: string | null;
  assessmentTab: string;
  attribute: string | null;
  figure: PlannedFigure | null;
  /** On the way to the plan's statistical method. */
  seeksMethod: boolean;
}

const FRESH: Viewpoint = {
  labelTab: null,
  hidesProgress: false,
  resultsTab: null,
  assessmentTab: 'findings',
  attribute: null,
  figure: null,
  seeksMethod: false,
};

export const viewpoint = $state({ ...FRESH });

export function resetViewpoint(): void {
  Object.assign(viewpoint, FRESH);
}

export function goToMethod(): Promise<void> {
  viewpoint.seeksMethod = true;
  return goTo('plan');
}

/** The attribute that the auditor chose, or else that of the leading finding. */
export function attributeInFocus(results: Results): AttributeResult | undefined {
  const chosen = results.attributes.find(({ name }) => name === viewpoint.attribute);
  const { mapping } = opened.settings;
  const leading = mapping.kind === 'binary' ? leadingStatements(allStatements({ results, mapping })) : [];
  return chosen ?? leading.at(0)?.attribute ?? results.attributes.at(0);
}

/** Of these figures, the one that the auditor chose, or else the first that shows a gap. */
export function figureInFocus<Own extends PlannedFigure>(
  attribute: AttributeResult,
  figures: readonly Own[],
): Own {
  const chosen = figures.find((figure) => figure === viewpoint.figure);
  return chosen ?? withVerdict(findingsOf(attribute, figures), 'gap').at(0)?.figure ?? figures[0];
}
