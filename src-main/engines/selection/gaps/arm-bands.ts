import type { Random } from '../../../stats/random';
import { sum, sumOver } from '../../../stats/sums';
import { drawIndex } from '../../../stats/variates';
import type { Cell } from '../../pool';
import { quantilesOfBands } from '../../tallies';

const BANDS = 6;

/**
 * One arm's cells in bands of score with about equal rows. Labels are kept in proportion to the bands, so every case
 * has much the same chance as under a uniform pick, but a few labels cannot all fall at one end of the scores.
 */
export class ArmBands {
  private readonly bands: number[][] = Array.from({ length: BANDS }, () => []);
  private readonly shares = new Float64Array(BANDS);

  constructor(cells: readonly Cell[], members: readonly number[]) {
    const highest = members.reduce((most, cell) => Math.max(most, cells[cell].band), 0);
    const sizes = new Array<number>(highest + 1).fill(0);
    for (const cell of members) sizes[cells[cell].band] += cells[cell].rows;
    const rows = sum(sizes);
    const merged = quantilesOfBands(sizes, BANDS);
    for (const cell of members) {
      const band = merged[cells[cell].band];
      this.bands[band].push(cell);
      this.shares[band] += cells[cell].rows / rows;
    }
  }

  /** A band by how far it would fall short of its share, then any available case in it. Both counts are by cell. */
  chooseCell(available: Int32Array, committed: Int32Array, random: Random): number {
    const open = this.totals(available);
    const labels = this.totals(committed);
    const next = sum(labels) + 1;
    const shortfalls = open.map((count, band) =>
      count > 0 ? Math.max(0, this.shares[band] * next - labels[band]) : 0,
    );
    const band = drawIndex(random, shortfalls.some((shortfall) => shortfall > 0) ? shortfalls : open);
    let skip = random.integer(open[band]);
    return this.bands[band].find((cell) => (skip -= available[cell]) < 0) ?? -1;
  }

  private totals(counts: Int32Array): number[] {
    return this.bands.map((band) => sumOver(band, (cell) => counts[cell]));
  }
}
