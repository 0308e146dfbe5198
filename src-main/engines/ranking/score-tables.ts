import { square } from '../../stats/elementary';
import { isDisputed } from '../challenger/cells';
import { labelWeights } from '../estimators/label-weights';
import type { BinaryFit } from '../figures/group-rates';
import { once } from '../figures/quantities';
import { NO_LABELS, unseenReason, type Unavailable } from '../figures/unavailable';
import { countByCell } from '../input';
import { SIDES, type BinaryPool, type Cell } from '../pool';
import { gather, groupsKey, type Grouping } from '../slices';
import { quantilesOfBands, rowsByBand, type Count } from '../tallies';
import { isWeighted, squared, unweighted, worthOf } from '../weights';

/** Bands of score gathered into levels, from the least risky to the most. */
export interface Ordering {
  name: string;
  levelOfBand: readonly number[];
}

/** Who had the event and who did not, at `draw * levels + level`. Outcomes that are all known have one draw. */
export interface Outcomes {
  draws: number;
  levels: number;
  events: Float64Array;
  others: Float64Array;
}

/** The cells of one group at one level and with one prediction. */
export interface Part extends Count {
  index: number;
  level: number;
  /** The queue labels each side at its own rate, and the cases that a challenger disputes at another. */
  arm: number;
  predicted: number;
  cells: number[];
  /** The squared weights of its labels without the event, and with it. */
  squares: number[];
}

/** Labels of one level and outcome: `weight` sums their weights, and `squares` the squares of those. */
export type Alike = Record<'level' | 'outcome' | 'weight' | 'squares', number>;

/** Every level of every group has draws of its own, so many groups get fewer levels. */
const LEVELS = { ofAllGroups: 2000, fewest: 8 };

export function byRisk(pool: BinaryPool, most = Infinity): Ordering {
  const rising =
    pool.bands.length <= most ? [...pool.bands.keys()] : quantilesOfBands(rowsByBand(pool), most);
  const top = rising[rising.length - 1];
  return { name: 'score', levelOfBand: pool.score?.reversed ? rising.map((level) => top - level) : rising };
}

export function emptyOutcomes(draws: number, levels: number): Outcomes {
  return {
    draws,
    levels,
    events: new Float64Array(draws * levels),
    others: new Float64Array(draws * levels),
  };
}

export function meanOutcomes({ draws, levels, events, others }: Outcomes): Outcomes {
  const means = emptyOutcomes(1, levels);
  for (let at = 0; at < events.length; at++) {
    means.events[at % levels] += events[at] / draws;
    means.others[at % levels] += others[at] / draws;
  }
  return means;
}

/** The outcomes of each group of a partition, in order of score. With no partition everybody is group 0. */
export class ScoreTables {
  readonly grouping: Grouping;
  readonly ordering: Ordering;
  readonly levels: number;
  readonly groupOf: (cell: Cell) => number;
  /** By group, in rising order of level. */
  readonly parts: Part[][];
  /** The fit's labels, counting their squared weights. */
  readonly squares: Pick<BinaryFit, 'pool' | 'counts'>;
  private readonly groups: readonly string[];
  private readonly key: string;
  private readonly weights = once(() =>
    labelWeights(unweighted(this.fit), this.fit.rules.priors.modelFree.weightStrength),
  );

  constructor(
    readonly fit: BinaryFit,
    readonly partition: number | null,
    ordering?: Ordering,
  ) {
    const { pool, counts, posterior } = fit;
    this.squares = isWeighted(fit) ? { pool, counts: countByCell(squared(fit)) } : fit;
    const split = partition === null ? null : pool.population.partitions[partition];
    this.groups = split?.groups ?? ['All'];
    const most = Math.max(LEVELS.fewest, Math.floor(LEVELS.ofAllGroups / this.groups.length));
    const { name, levelOfBand } = (this.ordering = ordering ?? byRisk(pool, posterior ? most : Infinity));
    this.levels = Math.max(...levelOfBand) + 1;
    this.key = `${split ? groupsKey(split.name) : 'all'} by ${name}`;

    this.groupOf = ({ profile }) => split?.groupOfProfile[profile] ?? 0;
    const keyOf = (cell: Cell, index: number): number =>
      4 * (this.groupOf(cell) * this.levels + levelOfBand[cell.band]) +
      2 * Number(isDisputed(pool, index)) +
      cell.predicted;
    const filled = new Map<number, Part>();
    this.parts = this.groups.map(() => []);
    for (const key of Int32Array.from(new Set(pool.cells.map(keyOf))).sort()) {
      const place = { index: filled.size, level: (key >> 2) % this.levels, arm: key & 3, predicted: key & 1 };
      const part = { ...place, cells: [], squares: [0, 0], rows: 0, labelled: 0, events: 0 };
      filled.set(key, part);
      this.parts[Math.floor((key >> 2) / this.levels)].push(part);
    }
    this.grouping = gather(pool, { key: this.key, partition }, filled.size, (cell, index) => {
      const part = filled.get(keyOf(cell, index)) as Part;
      part.cells.push(index);
      part.rows += cell.rows;
      part.labelled += counts.labelled[index];
      part.events += labelsIn(fit, index, 1);
      part.squares[0] += labelsIn(this.squares, index, 0);
      part.squares[1] += labelsIn(this.squares, index, 1);
      return part.index;
    });
  }

  /** Names a stream, so that a figure has the same draws whatever else is reported. */
  nameOf(group: number, ...figure: readonly string[]): string[] {
    return [this.key, this.groups[group], ...figure];
  }

  arms(group: number): Part[][] {
    return [0, 1, 2, 3].map((arm) => this.parts[group].filter((part) => part.arm === arm));
  }

  rows(group: number): Float64Array {
    const rows = new Float64Array(this.levels);
    for (const part of this.parts[group]) rows[part.level] += part.rows;
    return rows;
  }

  /** What a unit of these parts' mass is worth as evidence. */
  worth(parts: readonly Part[]): number {
    const sum = (term: (part: Part) => number): number =>
      parts.reduce((total, part) => total + term(part), 0);
    return worthOf(
      sum(({ rows }) => rows),
      sum(({ rows, index }) => rows / this.grouping.worth[index]),
    );
  }

  /** Weighted by the rows that each stands for. */
  labelsOf({ level, cells }: Part): Alike[] {
    const { fit } = this;
    return [0, 1].flatMap((outcome) => {
      const alike = { level, outcome, weight: 0, squares: 0 };
      for (const cell of cells) {
        const weight = this.weights()[cell];
        alike.weight += weight * labelsIn(fit, cell, outcome);
        alike.squares += square(weight) * labelsIn(this.squares, cell, outcome);
      }
      return alike.weight > 0 ? alike : [];
    });
  }

  labelled(group: number): Outcomes {
    const known = emptyOutcomes(1, this.levels);
    for (const { level, labelled, events } of this.parts[group]) {
      known.events[level] += events;
      known.others[level] += labelled - events;
    }
    return known;
  }

  /** The labelled rows as they are, and the rest as the posterior has them. */
  completed(group: number): Outcomes {
    const { posterior, draws } = this.fit;
    if (!posterior || isKnown(this.parts[group])) return this.labelled(group);
    const [correct] = posterior.correct([this.grouping]);
    const outcomes = emptyOutcomes(draws, this.levels);
    for (const { index, level, predicted, rows } of this.parts[group]) {
      const [right, wrong] = predicted
        ? [outcomes.events, outcomes.others]
        : [outcomes.others, outcomes.events];
      const drawn = correct[index];
      for (let draw = 0, at = level; draw < draws; draw++, at += this.levels) {
        right[at] += drawn[draw];
        wrong[at] += rows - drawn[draw];
      }
    }
    return outcomes;
  }
}

/** Kish's effective number. */
export function countOf(labels: readonly Alike[]): number {
  const sum = (key: 'weight' | 'squares'): number => labels.reduce((total, each) => total + each[key], 0);
  return labels.length > 0 ? square(sum('weight')) / sum('squares') : 0;
}

export function labelsIn({ pool, counts }: ScoreTables['squares'], cell: number, outcome: number): number {
  return pool.cells[cell].predicted === outcome
    ? counts.correct[cell]
    : counts.labelled[cell] - counts.correct[cell];
}

/** The mass of these parts' labels with one outcome, and their squared weights. */
export function weighLabels(parts: readonly Part[], outcome: number): [mass: number, squares: number] {
  return [
    parts.reduce((sum, { labelled, events }) => sum + (outcome ? events : labelled - events), 0),
    parts.reduce((sum, { squares }) => sum + squares[outcome], 0),
  ];
}

export function isKnown(parts: readonly Part[]): boolean {
  return parts.every(({ rows, labelled }) => rows === labelled);
}

/** Why nothing can be said of these rows' outcomes, if that is so. */
export function obstacleTo({ pool, labels, unseen }: BinaryFit, parts: readonly Part[]): Unavailable | null {
  if (unseen && !isKnown(parts.filter(({ predicted }) => SIDES[predicted] === unseen)))
    return { reason: unseenReason(unseen, pool.favourable), bounds: null };
  return labels.length === 0 ? { reason: NO_LABELS, bounds: null } : null;
}
