import { cellsByPart, type Slicing } from '../slices';

/** The cases that can still be handed out. */
export class Stock {
  readonly inCell: Int32Array;
  readonly cellsOf: number[][];

  constructor(slicing: Slicing, available: Int32Array) {
    this.inCell = available.slice();
    this.cellsOf = cellsByPart(slicing);
  }
}
