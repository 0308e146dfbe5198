import { isProbabilityColumn } from '../codes';
import { listOf } from '../format';
import { columnsOf, type Settings } from '../settings';
import { quoted } from './terms';

const COLUMNS_LISTED = 4;

/** The columns that give away the model's view of a case, or the group that it is in. */
export function revealingColumns({ mapping, attributes, labelling }: Settings): string[] {
  const isPrediction = (column: string): boolean => {
    if (mapping.kind === 'binary') return [mapping.score?.column, mapping.decision?.column].includes(column);
    const { prediction } = mapping;
    return prediction.form === 'top-class'
      ? [prediction.predicted, prediction.confidence].includes(column)
      : isProbabilityColumn(mapping, column);
  };
  return labelling.visibleColumns.filter(
    (column) => isPrediction(column) || attributes.some((attribute) => columnsOf(attribute).includes(column)),
  );
}

/** For whoever chooses what the labeller sees. Null while labelling is blind. */
export function blindingWarning(settings: Settings): string | null {
  const revealing = revealingColumns(settings).map(quoted);
  if (revealing.length === 0) return null;
  return `A labeller who sees ${listOf(revealing, COLUMNS_LISTED)} is no longer blind, and the other side can argue that the labels were swayed.`;
}
