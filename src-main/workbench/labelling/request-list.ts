import { LIST_COLUMNS, mappingFor, NOT_NEEDED, outcomeNames } from '../../../shared/outcomes';
import type { Table } from '../../../shared/presentation/blocks';
import { caseTable } from '../../../shared/presentation/case-tables';
import { textColumn } from '../../../shared/presentation/tables';
import { outcomeText } from '../../../shared/presentation/terms';
import type { OpenCase } from '../../../shared/project';
import type { Mapping } from '../../../shared/settings';

/** Whoever fills in the list may never have seen the app. */
function instructionFor(mapping: Mapping): string {
  const lost = 'Not found if the file is missing.';
  if (mapping.kind !== 'binary') return `The true class. ${lost}`;
  const questions = outcomeNames(mapping).map(
    (of, _, all) =>
      `${all.length > 1 ? `Under ${of ?? LIST_COLUMNS.outcome}: ` : ''}Yes if they ${outcomeText('positive', mappingFor(mapping, of))}.`,
  );
  return `${questions.join(' ')} No if not. Pending if it cannot be known yet. ${lost}`;
}

export function requestList(cases: readonly OpenCase[], mapping: Mapping): Table {
  const instruction = instructionFor(mapping);
  return caseTable('Requests', cases, [
    textColumn(LIST_COLUMNS.instruction, () => instruction),
    ...outcomeNames(mapping).map((of) =>
      textColumn<OpenCase>(of ?? LIST_COLUMNS.outcome, ({ asks }) =>
        asks?.includes(of ?? null) === false ? NOT_NEEDED : '',
      ),
    ),
  ]);
}
