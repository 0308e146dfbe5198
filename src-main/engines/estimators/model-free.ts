import { square } from '../../stats/elementary';
import { drawBeta, drawBinomial } from '../../stats/variates';
import { countByCell } from '../input';
import { cellsByPart } from '../slices';
import type { Fit } from './estimators';
import { remembering, streamFor, type Posterior } from './posterior';

/** The same audit, with each arm's unlabelled rows filled in from that arm's own labels and nothing else. */
export function modelFree<Own extends Fit>(fit: Own, labels = fit.labels): Own {
  const counts = countByCell({ pool: fit.pool, labels });
  const free = { ...fit, labels, counts, fillsIn: 'outcomes' };
  return { ...free, posterior: remembering(modelFreePosterior(free)) };
}

function modelFreePosterior({ pool, counts, analysis, draws }: Omit<Fit, 'fillsIn'>): Posterior {
  /** Labels are even within a profile but not across them, so each stands for its profile's unlabelled rows. */
  const drawArm = (cells: readonly number[], name: readonly (string | number)[]): Float64Array => {
    const profiles = new Map<number, { rows: number; labelled: number; correct: number }>();
    for (const cell of cells) {
      const { profile, rows } = pool.cells[cell];
      const sums = profiles.get(profile) ?? { rows: 0, labelled: 0, correct: 0 };
      sums.rows += rows;
      sums.labelled += counts.labelled[cell];
      sums.correct += counts.correct[cell];
      profiles.set(profile, sums);
    }
    let [weights, squares, weighted, known, unlabelled] = [0, 0, 0, 0, 0];
    for (const { rows, labelled, correct } of profiles.values()) {
      known += correct;
      unlabelled += rows - labelled;
      if (labelled === 0) continue;
      weights += rows - labelled;
      squares += square(rows - labelled) / labelled;
      weighted += ((rows - labelled) * correct) / labelled;
    }
    const scale = squares > 0 ? weights / squares : 0;
    const [right, wrong] = [weighted * scale + 0.5, (weights - weighted) * scale + 0.5];
    const random = streamFor(analysis.seed, 'model-free', ...name);
    const correct = new Float64Array(draws).fill(known);
    for (let draw = 0; unlabelled > 0 && draw < draws; draw++) {
      correct[draw] += drawBinomial(random, unlabelled, drawBeta(random, right, wrong));
    }
    return correct;
  };
  return {
    correct: (groupings) =>
      groupings.map((grouping) =>
        cellsByPart(grouping).map((cells, part) => drawArm(cells, [grouping.key, part])),
      ),
    meanAccuracy: (cell) => (counts.correct[cell] + 0.5) / (counts.labelled[cell] + 1),
  };
}
