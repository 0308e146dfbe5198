import fc from 'fast-check';
import { expect, it } from 'vitest';
import { FIGURES } from '../../../../shared/figures';
import { describeChanges } from '../../../../shared/presentation/amendments';
import { ATTRIBUTE_PARTS, SETTINGS, valueAt } from '../../../../shared/setting-table';
import { settingsSchema, type Settings } from '../../../../shared/settings';
import { LOAN_SETTINGS } from '../../../support/loan-file';

const base = settingsSchema.parse(LOAN_SETTINGS);
const changed = (change: object): Settings => settingsSchema.parse({ ...base, ...change });

it('names the default that a later setting replaces', () => {
  expect(describeChanges(base, changed({ analysis: { ...base.analysis, ratioTolerance: 0.5 } }))).toEqual([
    'Tolerance for ratios: from the default of 0.8 to 0.5',
  ]);
});

// Few values, and those that wording could confuse: separators within names, and numbers that round alike.
const text = fc.constantFrom('a', 'b', 'a, b', 'a”, “b', 'a” × “b', 'none');
const number = fc.constantFrom(0.5, 0.5 + 1e-15, 0.9);
const whole = fc.constantFrom(1, 2);
const few = <T>(item: fc.Arbitrary<T>, minLength = 0) => fc.array(item, { minLength, maxLength: 2 });
const oneOf = fc.constantFrom;
const column = fc.option(fc.record({ column: text, positive: fc.option(text) }));
const reading = { id: fc.option(text), missing: few(text), decimalMark: oneOf('auto', 'comma') };
const names = fc.shuffledSubarray(['a', 'b'], { minLength: 2 });

const anySettings = fc
  .record({
    edition: whole,
    mapping: fc.oneof(
      fc.record({
        kind: fc.constant('binary'),
        ...reading,
        score: fc.option(
          fc.record({
            column: text,
            scale: oneOf('probability', 'points'),
            threshold: fc.oneof(number, whole),
            reversed: fc.boolean(),
            bands: few(text),
          }),
        ),
        decision: column,
        outcome: column,
        favourable: oneOf('positive', 'negative'),
        observable: oneOf('all', 'favourable'),
        event: text,
      }),
      fc.record({
        kind: fc.constant('classes'),
        ...reading,
        prediction: fc.oneof(
          fc.record({ form: fc.constant('top-class'), predicted: text, confidence: text }),
          fc.record({ form: fc.constant('probabilities'), prefix: text }),
        ),
        truth: fc.option(text),
        extraClasses: fc.option(few(text, 1), { nil: undefined }),
      }),
    ),
    attributes: fc.uniqueArray(
      fc.record({
        name: text,
        column: text,
        reference: fc.option(text),
        renames: few(fc.record({ from: text, to: text })),
        cuts: few(number),
      }),
      { selector: ({ name }) => name, maxLength: 3 },
    ),
    intersections: few(few(text, 2)),
    exclusions: few(fc.record({ column: text, test: oneOf('is', 'missing'), value: text, reason: text })),
    plan: fc.record({
      system: text,
      period: text,
      outcomeDefinition: text,
      primaryFigures: few(oneOf(...FIGURES), 1),
      labelBudget: whole,
    }),
    analysis: fc.record({
      method: oneOf('robust', 'counts'),
      scope: oneOf('process', 'file'),
      tolerance: number,
      level: number,
      priorScale: number,
      seed: whole,
    }),
    assessment: fc.record({
      bins: whole,
      prior: oneOf('informative', 'uniform'),
      strength: number,
      costs: fc.option(fc.record({ classes: names, values: few(few(number, 2), 2) })),
    }),
    labelling: fc.record({
      visibleColumns: few(text),
      question: fc.oneof(
        fc.record({ task: fc.constant('compare'), by: fc.option(text), first: text, second: text }),
        fc.record({ task: fc.constant('least-accurate'), by: fc.option(text), top: whole }),
      ),
      strategy: oneOf('default', 'random'),
      askBothSides: fc.boolean(),
    }),
  })
  .map((settings) => settingsSchema.parse(settings));

const differ = (a: unknown, b: unknown) => JSON.stringify(a ?? []) !== JSON.stringify(b ?? []);

it('names each setting that differs, with two values that differ, and no other setting', () => {
  const property = fc.property(anySettings, anySettings, (before, after) => {
    const lines = describeChanges(before, after);
    const names = (label: string) => lines.some((line) => line.startsWith(label));
    for (const { label, path } of SETTINGS.filter(({ effect }) => effect !== 'text')) {
      const differs = differ(valueAt(before, path), valueAt(after, path));
      if (path[0] === 'attributes') {
        const [was, is] = [before, after].map(({ attributes }) => attributes.map(({ name }) => name));
        expect(names(`${label}:`)).toBe(differ(was, is));
      } else expect(names(path[1] === 'costs' ? 'Cost ' : `${label}:`), label).toBe(differs);
    }
    for (const is of after.attributes) {
      const was = before.attributes.find(({ name }) => name === is.name);
      for (const [key, { label }] of was ? Object.entries(ATTRIBUTE_PARTS) : [])
        expect(names(`${label.replace('_', `“${is.name}”`)}:`), label).toBe(differ(was[key], is[key]));
    }
    expect(lines.filter((line) => /: from (.*) to \1$/.test(line))).toEqual([]);
    expect(describeChanges(after, structuredClone(after))).toEqual([]);
  });
  fc.assert(property, { seed: 1, numRuns: 1000 });
});

it('lists a renaming, a new reference and a merger that are made at once', () => {
  const renames = [{ from: 'X', to: 'Male' }];
  expect(
    describeChanges(
      base,
      changed({ attributes: [{ name: 'Gender', column: 'sex', reference: 'Female', renames }] }),
    ),
  ).toEqual([
    'Groups compared by: from “sex” to “Gender”',
    'Name of “Gender”: from “sex” to “Gender”',
    'Reference for “Gender”: from the largest group to “Female”',
    'Renamed in “Gender”: from none to “X” as “Male”',
  ]);
});

it('names the first costs that changed, and counts the rest', () => {
  const classes = [...'ABCD'];
  const [before, after] = [1, 2].map((cost) =>
    changed({
      assessment: {
        costs: {
          classes,
          values: classes.map((truth) => classes.map((predicted) => (truth === predicted ? 0 : cost))),
        },
      },
    }),
  );
  const lines = describeChanges(before, after);
  expect([lines[0], lines.at(-1)]).toEqual([
    'Cost of predicting “B” for “A”: from 1 to 2',
    'Cost matrix: 2 more costs changed',
  ]);
});

it("makes no amendment of the report's text", () => {
  expect(describeChanges(base, changed({ narrative: { summary: 'New', paper: 'Letter' } }))).toEqual([]);
});
