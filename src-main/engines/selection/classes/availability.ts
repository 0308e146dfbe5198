import type { Random } from '../../../stats/random';
import { sum } from '../../../stats/sums';
import { drawIndex } from '../../../stats/variates';
import { cellsByPart, sumByPart, type Slicing } from '../../slices';

/** The cases that can still be handed out. */
export class Availability {
  readonly inCell: Int32Array;
  readonly inSlice: Float64Array;
  readonly cellsOf: number[][];
  total: number;

  constructor(
    private readonly slicing: Slicing,
    cases: Int32Array,
  ) {
    this.inCell = cases.slice();
    this.inSlice = sumByPart(slicing, cases);
    this.cellsOf = cellsByPart(slicing);
    this.total = sum(this.inSlice);
  }

  take(cell: number): number {
    this.inCell[cell]--;
    this.inSlice[this.slicing.partOfCell[cell]]--;
    this.total--;
    return cell;
  }

  /** The cell of a uniformly random case of a slice that has some left. */
  takeFrom(slice: number, random: Random): number {
    const cells = this.cellsOf[slice];
    let remaining = random.integer(this.inSlice[slice]);
    let index = 0;
    while (remaining >= this.inCell[cells[index]]) remaining -= this.inCell[cells[index++]];
    return this.take(cells[index]);
  }

  takeAny(random: Random): number {
    return this.takeFrom(drawIndex(random, this.inSlice), random);
  }
}
