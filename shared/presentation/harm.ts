import type { Ruling } from '../estimates';
import { fractionOf, type PlannedFigure, type Side } from '../figures';
import type { Cell } from './blocks';
import type { IntervalRow } from './charts/chart';
import { VERDICT_NAMES, verdictText } from './terms';

/** Of a difference, on the group. `neither` where the figure has no better or worse side. */
export type Effect = 'harms' | 'favours' | 'neither';

/** How a verdict is shown. Each has words and a shape of its own, so that none is told by colour alone. */
export type Standing = 'adverse' | 'favourable' | 'different' | 'within' | 'open';

export const STANDINGS: Record<Standing, { sign: string; marker: IntervalRow['marker'] }> = {
  adverse: { sign: '◆', marker: 'alert' },
  favourable: { sign: '△', marker: 'favour' },
  different: { sign: '●', marker: undefined },
  within: { sign: '■', marker: 'clear' },
  open: { sign: '○', marker: 'open' },
};

/** A rate of unfavourable predictions among people alike in their outcome harms a group where it is higher. */
export function worseSide(figure: PlannedFigure, favourable: Side): 'higher' | 'lower' | null {
  if (figure === 'accuracy' || figure === 'favourableRate' || figure === 'auc') return 'lower';
  // A group that fares better than others with its score is being scored too harshly.
  if (figure === 'riskAtEqualScore') return favourable === 'negative' ? 'lower' : 'higher';
  if (!['tpr', 'fpr', 'fnr', 'tnr'].includes(figure)) return null;
  const countsPositives = fractionOf(figure, favourable).hits[0].endsWith('p');
  return countsPositives === (favourable === 'positive') ? 'lower' : 'higher';
}

/** Without this, "adverse" looks like a misprint beside an error that a group suffers less often. */
export function lenientErrorText(figure: PlannedFigure, favourable: Side): string | false {
  return figure === (favourable === 'positive' ? 'fpr' : 'fnr') && 'That error is in a person’s favour.';
}

export function standingOf({ verdict }: Ruling, effect: Effect): Standing {
  if (verdict !== 'gap') return verdict === 'within' ? 'within' : 'open';
  return ({ harms: 'adverse', favours: 'favourable', neither: 'different' } as const)[effect];
}

/** "Adverse gap, firm", "Advantage, provisional", "Inconclusive" */
export function standingText(ruling: Ruling, effect: Effect): string {
  const text = verdictText(ruling);
  if (ruling.verdict !== 'gap' || effect === 'neither') return text;
  return text.replace(VERDICT_NAMES.gap, effect === 'harms' ? 'Adverse gap' : 'Advantage');
}

/** A verdict in a table. Only a gap that is not in the group's favour stands out. */
export function standingCell(ruling: Ruling, effect: Effect): Cell {
  const text = standingText(ruling, effect);
  return ruling.verdict === 'gap' && effect !== 'favours' ? { text, strong: true } : text;
}

/** A verdict in a chart of intervals. */
export function standingMark(ruling: Ruling, effect: Effect): Pick<IntervalRow, 'note' | 'marker'> {
  return { note: standingText(ruling, effect), marker: STANDINGS[standingOf(ruling, effect)].marker };
}
