import { countOf, formatCount, formatEstimate, formatPercent } from '../format';
import { mappingFor, type Agreement } from '../outcomes';
import type { Disagreement } from '../project';
import type { Mapping } from '../settings';
import { sentences, type Table } from './blocks';
import { tableOf, textColumn } from './tables';
import { quoted, trueName } from './terms';

export function agreementSentence({
  of,
  cases,
  agreed,
  kappa,
  adjudicated,
  unread,
}: Agreement & { of?: string }): string {
  const differed = cases - agreed;
  const ruled =
    differed === 1
      ? `The one disagreement has ${adjudicated === 0 ? 'not ' : ''}been adjudicated`
      : `Of the ${formatCount(differed)} disagreements, ${adjudicated === 0 ? 'none has' : countOf(adjudicated, 'has', 'have')} been adjudicated`;
  return sentences(
    `${of === undefined ? 'A' : `On the outcome ${quoted(of)}, a`} second reader agreed with ${formatCount(agreed)} of ${countOf(cases, 'label')} drawn at random (${formatPercent(agreed / cases)}).`,
    kappa
      ? `Kappa, which is 0 for agreement by chance and 1 for full agreement, is ${formatEstimate(kappa, 'ratio')}.`
      : 'Kappa is undefined, since every answer was the same.',
    differed > 0 && `${ruled}${adjudicated < differed ? '; without a ruling, the first label stands' : ''}.`,
    unread > 0 && `${countOf(unread, 'more was', 'more were')} drawn, and got no second label.`,
  );
}

/** An answer in the words of the outcome that it is about. */
export function readingText({ of }: Pick<Disagreement, 'of'>, outcome: string, mapping: Mapping): string {
  return trueName(outcome, mappingFor(mapping, of));
}

export function disagreementTable(disagreements: readonly Disagreement[], mapping: Mapping): Table {
  return tableOf('Disagreements', disagreements, [
    textColumn('Case', ({ id }) => id),
    disagreements.some(({ of }) => of !== undefined) && textColumn('Outcome', ({ of }) => of ?? '(main)'),
    textColumn('First reader', (each) => readingText(each, each.first, mapping)),
    textColumn('Second reader', (each) => readingText(each, each.second, mapping)),
    textColumn('Ruling', (each) =>
      each.ruling === null ? 'None yet' : readingText(each, each.ruling, mapping),
    ),
  ]);
}
