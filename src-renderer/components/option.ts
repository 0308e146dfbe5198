/** One choice of a select, a group of radio buttons or a row of tabs. */
export interface Option<Value> {
  value: Value;
  label: string;
  hint?: string;
}

/** Options that are shown as they are stored: columns, groups, classes. */
export function namedOptions(names: readonly string[]): Option<string>[] {
  return names.map((name) => ({ value: name, label: name }));
}
