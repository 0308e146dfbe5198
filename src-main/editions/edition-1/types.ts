import type { Assessment as AnyAssessment } from '../../../shared/assessment';
import type { Warning as AnyWarning } from '../../../shared/estimates';
import type { PlannedFigure as AnyFigure } from '../../../shared/figures';
import type { Results as AnyResults } from '../../../shared/results';
import type { Sensitivity as AnySensitivity } from '../../../shared/sensitivity';
import type { Plan as AnyPlan } from '../../../shared/settings';
import type { Figure } from './figures';

export const METHODS = ['robust', 'hierarchical', 'llo', 'unpooled', 'counts'] as const;
export type Method = (typeof METHODS)[number];

export type Warning = Pick<AnyWarning, 'code' | 'message'>;

type Later = Exclude<AnyFigure, Figure>;

/** A shape without the figures that later editions add, so that adding one asks for no change in this folder. */
type Own<Shape> = Shape extends object
  ? Shape extends (infer Item)[]
    ? Own<Item>[]
    : { [Key in keyof Shape as Exclude<Key, Later>]: Own<Shape[Key]> }
  : Exclude<Shape, Later>;

type Released<Figures> = Omit<Figures, 'edition' | 'warnings'> & { warnings: Warning[] };

export type Results = Released<Own<AnyResults>>;
export type AttributeResult = Results['attributes'][number];
export type GroupResult = AttributeResult['groups'][number];
export type Sensitivity = Own<AnySensitivity>;
export type FindingSensitivity = Sensitivity['findings'][number];
export type Plan = Own<AnyPlan>;
export type Assessment = Released<AnyAssessment>;

export interface Figures {
  results: Results | null;
  sensitivity: Sensitivity | null;
  assessment: AnyAssessment | null;
}
