import { EvenhandError } from '../../shared/errors';
import type { Table } from '../../shared/presentation/blocks';
import { countColumn, tableOf, textColumn, type Column } from '../../shared/presentation/tables';
import { findPairs, type Pair } from '../engines/pairs';
import { forEachCell, resolveColumn } from '../importing/columns';
import { idOf } from '../importing/identifiers';
import { mapCases } from '../importing/map-cases';
import { requireSettings, type ProjectContents } from './project/project-reader';

/** The files to pull. It names cases, so it is never part of a report. */
export function pairsTable({ rows, history }: ProjectContents): Table {
  const settings = requireSettings(history);
  const { mapping } = settings;
  const { cases } = mapCases(rows, settings);
  if (
    mapping.kind !== 'binary' ||
    cases.kind !== 'binary' ||
    !mapping.decision ||
    !(mapping.score ?? cases.controls?.strata)
  )
    throw new EvenhandError(
      'bad-request',
      'Pairs of files need the recorded decision, and a score or strata by which to match applicants. Add what is missing to the plan.',
      { setting: 'decision' },
    );
  const pairs = [...findPairs(cases)];
  const wanted = new Set(pairs.flatMap(({ denied, approved }) => [denied, approved]));
  const textsOf = (column: string): Map<number, string> => {
    const texts = new Map<number, string>();
    forEachCell(rows, resolveColumn(rows, column, 'pairs'), (cell, row) => {
      if (wanted.has(row)) texts.set(row, idOf(cell));
    });
    return texts;
  };
  const beside = (label: string, texts: Map<number, string>, isNumber: boolean): Column<Pair>[] =>
    (['denied', 'approved'] as const).map((side) =>
      textColumn(`${label}, ${side}`, (pair) => {
        const text = texts.get(pair[side]) ?? '';
        return isNumber && text !== '' ? { text, value: Number(text) } : text;
      }),
    );
  const ids =
    mapping.id === null ? new Map([...wanted].map((row) => [row, String(row + 1)])) : textsOf(mapping.id);
  const compared = new Set(
    [mapping.score, ...(mapping.controls ?? [])].flatMap((each) => each?.column ?? []),
  );
  return tableOf('Files to pull', pairs, [
    textColumn('Attribute', ({ attribute }) => attribute),
    textColumn('Group, denied', ({ group }) => group),
    textColumn('Group, approved', ({ reference }) => reference),
    Boolean(cases.controls?.strata) && textColumn('Stratum', ({ stratum }) => stratum),
    beside('Case', ids, false),
    ...[...compared].map((column) => beside(column, textsOf(column), true)),
    countColumn('Approved with no better score', ({ comparators }) => comparators),
  ]);
}
