import { binaryColumnOf, type ColumnCode } from '../../../shared/codes';
import { EvenhandError } from '../../../shared/errors';
import { withPlanOfKind } from '../../../shared/presentation/kinds';
import { settingsSchema, type Attribute, type Settings } from '../../../shared/settings';
import { firstBlock, matchColumn, type ColumnSource } from '../columns';
import { codeColumn, countCodes } from '../mapping/coded-column';
import { isNumber } from '../values/numbers';
import { fold, isUsuallyMissing, wordsOf } from '../values/spelling';
import { ACTION_COLUMNS, ACTIONS, ATTRIBUTES, NOT_NUMBERS, type GroupField } from './codes';

function findColumn({ columns }: ColumnSource, names: readonly string[]): string | undefined {
  return names.flatMap((name) => matchColumn(columns, name) ?? []).at(0);
}

/** Names alone are not enough: a lender's own file may spell out in words what HMDA codes, or bin an age. */
function holds(source: ColumnSource, column: string, fits: (key: string) => unknown): boolean {
  const keys = firstBlock(source, column)
    .map(fold)
    .filter((key) => !isUsuallyMissing(key));
  return keys.length > 0 && keys.filter(fits).length >= 0.9 * keys.length;
}

function findField(
  source: ColumnSource,
  fields: readonly GroupField[],
): (GroupField & { column: string }) | undefined {
  for (const field of fields) {
    const { groups, cuts, unknown } = field;
    const codes = [...Object.values(groups ?? {}).flat(), ...unknown].map((code) => fold(String(code)));
    const column = findColumn(source, field.columns);
    if (column && holds(source, column, (key) => (cuts ? isNumber(key) : !groups || codes.includes(key))))
      return { ...field, column };
  }
  return undefined;
}

/** Undefined unless the first rows are those of a HMDA register. */
export function actionColumn(source: ColumnSource): string | undefined {
  const column = findColumn(source, ACTION_COLUMNS);
  const isRegister =
    column &&
    holds(source, column, (key) => Object.hasOwn(ACTIONS, key)) &&
    ATTRIBUTES.some(({ fields }) => findField(source, fields));
  return isRegister ? column : undefined;
}

/** Approvals against denials by each protected attribute. It names only codes that the file has. */
export function hmdaSettings(source: ColumnSource): Settings {
  const action = actionColumn(source);
  const coded = action && codeColumn({ source, column: action, setting: 'decision' });
  if (!coded) {
    throw new EvenhandError(
      'bad-mapping',
      `${source.fileName} is not a HMDA register, which has action_taken coded 1 to 8 beside the applicant's race, ethnicity, sex or age. Name its columns yourself.`,
    );
  }
  const actions = coded.values.map(({ key }) => ({
    key,
    known: Object.hasOwn(ACTIONS, key) ? ACTIONS[key] : undefined,
  }));
  const onSide = (side?: string): string[] =>
    actions.flatMap(({ key, known }) => (known && known[1] === side ? key : [])).sort();
  const decided = Uint8Array.from(coded.valueOfRow, (value) =>
    Number(actions[value].known?.[1] !== undefined),
  );

  // Declared as well as excluded, so that none can become a denial. Nor is a code outside the specification a decision.
  const missingIn: ColumnCode[] = actions
    .filter(({ key, known }) => key !== '' && !known?.[1])
    .map(({ key }) => ({ column: action, value: key }));
  const declare = (column: string, codes: readonly (number | string)[]): void => {
    const absent = new Set(codes.map(String));
    for (const block of source.blocks(column))
      for (const value of absent)
        if (block.includes(value) && absent.delete(value)) missingIn.push({ column, value });
  };
  const attributes = ATTRIBUTES.flatMap(({ name, reference, fields }): Attribute[] => {
    const field = findField(source, fields);
    const own = field && codeColumn({ source, column: field.column, setting: 'attributes' });
    if (!own) return [];
    const { column, groups = {}, cuts = [], unknown } = field;
    declare(column, unknown);
    const renames = Object.entries(groups)
      .flatMap(([to, codes]) => codes.map((code) => ({ from: String(code), to })))
      .filter(({ from }) => own.values.some(({ key }) => key === fold(from)));
    const groupOf = (value: string): string =>
      Number(value) < cuts[0]
        ? reference
        : (renames.find(({ from }) => fold(from) === fold(value))?.to ?? value);
    const rows = countCodes(own.valueOfRow, own.values.length, decided);
    const hasReference = own.values.some(
      (value, at) => rows[at] > 0 && value.key !== '' && groupOf(value.name) === reference,
    );
    return [{ name, column, reference: hasReference ? reference : null, renames, cuts }];
  });
  for (const column of source.columns)
    for (const [names, codes] of NOT_NUMBERS)
      if (names.test(wordsOf(column).join(''))) declare(column, codes);

  const approvals = onSide('approved');
  const settings = settingsSchema.parse({
    mapping: {
      kind: 'binary',
      auditKind: 'lending',
      decision: binaryColumnOf(action, approvals.length > 0 ? approvals : ['1'], onSide('denied')),
      favourable: 'positive',
      ...(missingIn.length > 0 && { missingIn }),
    },
    attributes,
    exclusions: onSide(undefined).map((value) => ({
      column: action,
      test: 'is',
      value,
      reason: ACTIONS[value]?.[0],
    })),
  });
  return withPlanOfKind(settings, null);
}
