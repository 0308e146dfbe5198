import { expectedRates } from '../learned/completion';
import { MISTAKE_WEIGHT } from '../learned/model';
import { accuracyPrior, diagonalPrior } from '../priors';
import { sliceBy, splitByBin, wholePool, type SliceBins, type Slicing } from '../slices';
import { isLearned, type Evidence } from './evidence';
import type { MixWeights } from './mixes';
import type { RateRequest } from './rates';

/** One slicing of the pool, with what to ask `drawRates` for each kind of figure. */
export interface Table {
  slicing: Slicing;
  bins: SliceBins;
  ofClasses: boolean;
  learned: boolean;
  accuracy: RateRequest;
  binAccuracy: RateRequest;
  /** The accuracy behind confusion and cost. A class takes it from its column's Dirichlet. */
  diagonal: RateRequest;
}

function buildTable(evidence: Evidence, slicing: Slicing, ofClasses: boolean, learned: boolean): Table {
  const bins = splitByBin(evidence.pool, slicing);
  const accuracy = { grouping: slicing, prior: accuracyPrior(evidence, slicing), learned };
  return {
    slicing,
    bins,
    ofClasses,
    learned,
    accuracy,
    binAccuracy: { grouping: bins, prior: accuracyPrior(evidence, bins), learned },
    diagonal: ofClasses ? { ...accuracy, prior: diagonalPrior(evidence, slicing) } : accuracy,
  };
}

export function tableBy(evidence: Evidence, by: string | null): Table {
  return buildTable(evidence, sliceBy(evidence.pool, by), by === null, isLearned(evidence, by));
}

/** The whole pool has one prior of its own, so that a thousand classes' priors cannot drag it. */
export function wholeTable(evidence: Evidence): Table {
  return buildTable(evidence, wholePool(evidence.pool), false, evidence.adjusted !== 'none');
}

/** By cell: how many of its unlabelled rows are expected to be right, and wrong. */
export interface Unseen {
  right: Float64Array;
  wrong: Float64Array;
}

export function expectUnseen(evidence: Evidence): Unseen {
  const rates = expectedRates(evidence, evidence.tally);
  const unlabelled = evidence.tally.labelled.map((count, cell) => evidence.pool.cells[cell].rows - count);
  return {
    right: unlabelled.map((count, cell) => count * rates[cell]),
    wrong: unlabelled.map((count, cell) => count * (1 - rates[cell])),
  };
}

export function mixWeights({ analysis }: Evidence, table: Table, slice: number): MixWeights {
  const published = table.diagonal.prior.wrong[slice];
  return {
    predicting: table.ofClasses && !table.learned ? published : MISTAKE_WEIGHT,
    process: analysis.scope === 'process' ? published : null,
  };
}
