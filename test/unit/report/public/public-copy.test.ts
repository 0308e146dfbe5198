import fc from 'fast-check';
import { describe, expect, it, vi } from 'vitest';
import type { PublicEvidence } from '../../../../shared/public-copy';
import type { SettingsInput } from '../../../../shared/settings';
import { publicContent } from '../../../../src-main/report/public/content';
import { checkFigures } from '../../../../src-main/workbench/evidence/check-figures';
import { publicCopyOf, recompute } from '../../../../src-main/workbench/evidence/gather-evidence';
import { altered, pathsIn } from '../../../support/alterations';
import { isDerivable } from '../../../support/derivable';
import { EDITION_AUDITS, editionRows } from '../../../support/edition-audits';
import { linesOf, withProject } from '../../../support/evidence';
import { hasSharedData, readSharedCsv } from '../../../support/shared-data';

type Row = Record<string, string | number>;
type Table = [race: string, sex: string, tp: number, fp: number, tn: number, fn: number];

const SETTINGS: SettingsInput = {
  mapping: {
    kind: 'binary',
    id: 'id',
    decision: { column: 'flagged' },
    outcome: { column: 'event' },
    favourable: 'negative',
  },
  attributes: ['race', 'sex'].map((name) => ({ name, column: name })),
  intersections: [['race', 'sex']],
};

/** Synthetic. One of the two women in C had the event. */
const PEOPLE: Table[] = [
  ['A', 'M', 200, 150, 120, 60],
  ['A', 'F', 60, 50, 50, 20],
  ['B', 'M', 80, 40, 200, 90],
  ['B', 'F', 30, 20, 70, 30],
  ['E', 'M', 25, 20, 40, 22],
  ['E', 'F', 14, 13, 30, 12],
  ['C', 'M', 6, 2, 19, 3],
  ['C', 'F', 0, 0, 1, 1],
  ['D', 'M', 6, 3, 4, 1],
  ['D', 'F', 3, 0, 1, 0],
];

function rowsOf(people: readonly Table[]): Row[] {
  const kinds = [
    [1, 1],
    [1, 0],
    [0, 0],
    [0, 1],
  ];
  return people
    .flatMap(([race, sex, ...counts]) =>
      kinds.flatMap(([flagged, event], kind) => Array<Row>(counts[kind]).fill({ race, sex, flagged, event })),
    )
    .map((row, index) => ({ id: `CASE-${index}`, ...row }));
}

const asJson = <Value>(value: Value): Value => JSON.parse(JSON.stringify(value));

function publish(rows: readonly Row[], settings = SETTINGS) {
  return withProject(rows, settings, [], (contents) => {
    const recomputed = recompute(contents, vi.fn());
    const full = recomputed.evidenceOf(recomputed.figures);
    const copyOf = (evidence = full) => asJson(publicCopyOf(evidence, recomputed.order, 10));
    const check = (stated: PublicEvidence) => checkFigures(stated, recomputed, contents.history);
    return { full, copy: copyOf(), copyOf, check };
  });
}

function pagesOf(copy: PublicEvidence): string[] {
  const { cover, sections } = publicContent(copy, null);
  return [cover.parts, sections].map((parts) => linesOf(parts.flatMap(({ blocks }) => blocks)).join('\n'));
}

/** Every count under 10, of any set of race-by-sex cells, that sums and differences of what is published would give. */
function recoverable({ results }: PublicEvidence, rows: readonly Row[]): string[] {
  const cells = [...new Set(rows.map(({ race, sex }) => `${race} × ${sex}`))];
  const cellsOf = (name: string) =>
    [...cells.keys()].filter((cell) => [cells[cell], ...cells[cell].split(' × ')].includes(name));
  const groups = results.attributes.flatMap((attribute) => attribute.groups);
  const levels = [
    { by: [], shown: groups, hasTotal: results.rows !== null },
    {
      by: ['flagged'],
      shown: groups.filter(({ metrics }) => Object.keys(metrics).length > 0),
      hasTotal: false,
    },
    {
      by: ['flagged', 'event'],
      shown: groups.filter(({ metrics }) => Object.keys(metrics).length > 1),
      hasTotal: 'accuracy' in results.overall,
    },
  ];
  const sets = Array.from({ length: 2 ** cells.length - 1 }, (_, mask) =>
    [...cells.keys()].filter((cell) => ((mask + 1) >> cell) & 1),
  );
  return levels.flatMap(({ by, shown, hasTotal }) => {
    const kindOf = (row: Row) => by.map((column) => row[column]).join();
    const tables = [...new Set(rows.map(kindOf))].map((kind) =>
      cells.map(
        (cell) => rows.filter((row) => `${row.race} × ${row.sex}` === cell && kindOf(row) === kind).length,
      ),
    );
    const published = [...shown.map(({ name }) => cellsOf(name)), ...(hasTotal ? [[...cells.keys()]] : [])];
    return sets
      .filter((set) => tables.some((counts) => set.reduce((sum, cell) => sum + counts[cell], 0) < 10))
      .filter(isDerivable(published, cells.length))
      .map((set) => `${by.join(' and ')} of ${set.map((cell) => cells[cell]).join(' + ')}`);
  });
}

const groupOf = ({ results }: PublicEvidence, name: string) =>
  results.attributes.flatMap(({ groups }) => groups).find((group) => group.name === name);

describe('a public copy', async () => {
  const rows = rowsOf(PEOPLE);
  const { full, copy, copyOf, check } = await publish(rows);

  it('gives back no small count by any sum or difference, where dropping the small groups would', () => {
    expect(recoverable(copy, rows)).toEqual([]);
    const naive = asJson(copy);
    naive.results.attributes[2].groups.push({ ...naive.results.attributes[2].groups[0], name: 'C × M' });
    expect(recoverable(naive, rows)).toContain(' of C × F');
  });

  it('keeps the large groups, and says on page 1 what it is', () => {
    expect(groupOf(copy, 'B')).toMatchObject({ rows: 560, counts: { tp: 110, fp: 60, tn: 270, fn: 120 } });
    expect(groupOf(copy, 'B')?.gaps.fpr?.mean).toBeCloseTo(60 / 330 - 200 / 370, 5);
    expect(pagesOf(copy)[0]).toContain('18.2% against 54.1%');
    const { notices, stamps } = publicContent(copy, null).cover;
    const reversed = publicContent({ ...copy, warnings: [{ code: 'score-direction' }] }, null);
    expect(reversed.cover.notices.at(-1)).toContain('wrong direction');
    expect([notices[0], stamps[0]]).toEqual([expect.stringContaining('public copy'), 'PUBLIC COPY']);
  });

  it('has the same figures whether or not that woman had the event', async () => {
    const changes: Record<string, number[]> = { 'C,F': [0, 0, 2, 0], 'D,F': [3, 0, 0, 1] };
    const other = PEOPLE.map(
      ([race, sex, ...counts]) => [race, sex, ...(changes[`${race},${sex}`] ?? counts)] as Table,
    );
    expect((await publish(rowsOf(other))).copy.results.attributes).toEqual(copy.results.attributes);
  });

  it('withholds a key that is added anywhere in the full report', () => {
    const plant = (value: unknown): unknown => {
      if (typeof value !== 'object' || value === null) return value;
      if (Array.isArray(value)) return value.map(plant);
      return {
        ...Object.fromEntries(Object.entries(value).map(([key, part]) => [key, plant(part)])),
        later: 'SECRET',
      };
    };
    expect(copyOf(plant(full) as typeof full)).toEqual(copy);
  });

  it('verifies against the project, and not with any value altered', () => {
    expect(check(copy).passed).toBe(true);
    const paths = pathsIn(copy).filter(([key]) => !['software', 'createdAt', 'publicCopy'].includes(key));
    const alteration = fc.tuple(
      fc.constantFrom(...paths),
      fc.constantFrom('nudge' as const, 'remove' as const),
    );
    fc.assert(
      fc.property(alteration, ([path, how]) => !check(altered(copy, path, how)).passed),
      { seed: 1, numRuns: 40 },
    );
  });
});

it('gives up the total, and not the women, where three people are of unknown sex', async () => {
  const rows = rowsOf([...PEOPLE, ['A', 'X', 1, 1, 1, 0]]);
  const { copy } = await publish(rows);
  expect(recoverable(copy, rows)).toEqual([]);
  expect([copy.results.rows, copy.source.rows, groupOf(copy, 'F')?.rows]).toEqual([null, null, 405]);
});

it('does not come out clean where the gap itself is withheld', async () => {
  const { copy } = await publish(
    rowsOf([
      ['A', 'M', 50, 50, 200, 50],
      ['B', 'M', 100, 97, 2, 1],
    ]),
  );
  expect(groupOf(copy, 'B')?.gaps).toEqual({});
  expect(pagesOf(copy)[0]).toMatch(/The full report finds a gap.*which this copy withholds/);
});

it('withholds exclusions that name a case, and the total that would count them', async () => {
  const exclusions = [
    { column: 'id', test: 'is', value: 'CASE-7', reason: 'Jo Bloggs withdrew' },
    { column: 'id', test: 'contains', value: 'CASE-11', reason: 'Like CASE-11' },
    { column: 'race', test: 'is', value: 'E', reason: 'Another county' },
  ] as const;
  const { copy } = await publish(rowsOf(PEOPLE), { ...SETTINGS, exclusions: [...exclusions] });
  expect(JSON.stringify(copy)).not.toMatch(/CASE-|Bloggs/);
  expect(copy.population.leftOut.at(-1)).toMatchObject({ reason: 'Another county', rule: { value: 'E' } });
  expect([copy.source.rows, copy.population.hasOthers]).toEqual([null, true]);
});

it('tells a raw gap in price beside the controlled one, with no more digits than its interval bears', async () => {
  // Synthetic. The price follows the grade alone, and B has the worse grades.
  const rows = Array.from({ length: 600 }, (_, place) => {
    const [race, grade] = ['AB'[place % 2], (place % 7) + 2 * (place % 2)];
    return { race, grade, apr: grade + ((place * 37) % 101) / 100 };
  });
  const { copy } = await publish(rows, {
    mapping: {
      kind: 'binary',
      favourable: 'positive',
      controls: [{ column: 'grade' }],
      amounts: [{ column: 'apr', worse: 'higher', tolerance: 0.25 }],
    },
    attributes: [{ name: 'race', column: 'race', reference: 'A' }],
  });
  const [first, body] = pagesOf(copy);
  expect(first).toMatch(/Adverse gap[^]*about \+2 [^]*Within tolerance[^]*after the controls/);
  expect(body).toContain('with a tolerance of 0.25');
  expect(JSON.stringify(groupOf(copy, 'B')?.amounts)).not.toMatch(/\.\d{3}/);
});

it('gives the tiers of large groups, unless a small count would follow from them', async () => {
  const tiersOf = async (highInBF: number, threshold = 5) => {
    const rows = ['A M', 'A F', 'B M', 'B F'].flatMap((cell) =>
      [1, 5, 8].flatMap((score) =>
        [0, 1].flatMap((event) => {
          const count = cell === 'B F' && score === 8 && event === 1 ? highInBF : 30;
          return Array<Row>(count).fill({ race: cell[0], sex: cell[2], score, event });
        }),
      ),
    );
    const { copy } = await publish(rows, {
      ...SETTINGS,
      mapping: {
        kind: 'binary',
        score: { column: 'score', scale: 'points', threshold },
        tiers: threshold === 5 ? [5, 8] : [5],
        outcome: { column: 'event' },
        favourable: 'negative',
      },
    });
    return { copy, shown: ['A', 'B', 'B × M', 'B × F'].filter((name) => groupOf(copy, name)?.tiers) };
  };
  const { copy, shown } = await tiersOf(10);
  expect(shown).toHaveLength(4);
  expect(pagesOf(copy)[1]).toContain('B × F | 50.0% of 60 | 50.0% of 60 | 25.0% of 40');
  // B less its men would give its women, as would a tier less the part of it that is flagged.
  expect((await tiersOf(9)).shown).toEqual(['A', 'B']);
  expect((await tiersOf(9, 8)).shown).toEqual(['A', 'B']);
});

it('gives the accuracy of a model with classes', async () => {
  const { full, copy } = await publish(editionRows(), EDITION_AUDITS['classes, all known']);
  expect(copy.results.overall.accuracy?.mean).toBeCloseTo(full.assessment?.accuracy.mean ?? NaN, 5);
  expect(pagesOf(copy)[1]).toContain('Figures by predicted class');
});

it.skipIf(!hasSharedData)('hides the two Asian women in COMPAS, and keeps its finding', async () => {
  const rows = readSharedCsv('data/fairness/compas-deciles.csv').map(
    ({ id, race, sex, score_text, two_year_recid }) => ({
      id,
      race,
      sex,
      flagged: Number(score_text !== 'Low'),
      event: two_year_recid,
    }),
  );
  const { copy } = await publish(rows);
  expect(recoverable(copy, rows)).toEqual([]);
  expect(JSON.stringify(copy)).not.toContain('Asian × Female');
  expect(groupOf(copy, 'African-American')?.counts).toMatchObject({ fp: 805, tn: 990 });
});
