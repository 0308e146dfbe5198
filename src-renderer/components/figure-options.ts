import type { Figure } from '../../shared/figures';
import { FIGURE_NAMES, figureMeaning, type Wording } from '../../shared/presentation/terms';
import type { Option } from './option';

/** With a wording, each figure comes with its meaning. */
export function figureOptions<Chosen extends Figure>(
  figures: readonly Chosen[],
  wording?: Wording,
): Option<Chosen>[] {
  return figures.map((figure) => ({
    value: figure,
    label: FIGURE_NAMES[figure],
    hint: wording && figureMeaning(figure, wording),
  }));
}
