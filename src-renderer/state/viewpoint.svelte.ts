import type { Figure } from '../../shared/figures';
import { goTo } from './navigation.svelte';

/** What the auditor was looking at, so that it is still there after a visit to another step. Null is not yet chosen. */
interface Viewpoint {
  labelTab: 'cases' | 'batches' | 'setup' | null;
  /** The way that an interval moves can hint at a case's group or prediction, so a labeller may look away. */
  hidesProgress: boolean;
  resultsTab: string | null;
  assessmentTab: string;
  attribute: string | null;
  figure: Figure | null;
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
