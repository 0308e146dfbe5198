/** A strip across the page that is never split: a line of text, a table's row, a chart. */
export interface Piece {
  height: number;
  /** Dropped at the top of a page. */
  spaceAbove: number;
  keepWithNext?: boolean;
  startsPage?: boolean;
  /** It reads as well on a later page: a chart. */
  floats?: boolean;
  /** Set above this piece when it starts a page: a table's title and header. */
  continuation?: Piece;
  draw: (top: number) => void;
}

export interface Placed {
  piece: Piece;
  /** From the top of the text area. */
  top: number;
}

/** The height of the piece at `start` with all that must stay on its page. */
function keptHeight(pieces: readonly Piece[], start: number): number {
  let height = pieces[start].height;
  for (let index = start + 1; index < pieces.length && pieces[index - 1].keepWithNext; index++) {
    height += pieces[index].spaceAbove + pieces[index].height;
  }
  return height;
}

/** Pieces that should stay together but cannot fit any page are broken wherever the page ends. */
export function paginate(pieces: readonly Piece[], pageHeight: number): Placed[][] {
  const pages: Placed[][] = [];
  let page: Placed[] = [];
  let used = Infinity;
  const place = (piece: Piece, space: number): void => {
    page.push({ piece, top: used + space });
    used += space + piece.height;
  };
  pieces.forEach((piece, index) => {
    const isHeld = index > 0 && pieces[index - 1].keepWithNext;
    const kept = isHeld ? piece.height : keptHeight(pieces, index);
    const needed = kept > pageHeight ? piece.height : kept;
    if (!piece.startsPage && used + piece.spaceAbove + needed <= pageHeight)
      return place(piece, piece.spaceAbove);
    [page, used] = [[], 0];
    pages.push(page);
    if (piece.continuation) place(piece.continuation, 0);
    place(piece, 0);
  });
  return pages;
}

/** For the parts of one block: leaves no part alone at the foot or the head of a page. */
export function staysWithNext(index: number, count: number): boolean {
  return index < count - 1 && (index === 0 || index === count - 2);
}
