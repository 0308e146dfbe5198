import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { chartTable } from '../../shared/presentation/charts/chart-table';
import { cellText } from '../../shared/presentation/tables';
import type { Evidence } from '../../shared/report';
import { settingsSchema, type SettingsInput } from '../../shared/settings';
import { readOptionsSchema } from '../../shared/source';
import type { TrailEvent } from '../../shared/trail';
import type { ReportBlock } from '../../src-main/report/content/outline';
import { openProjectFile } from '../../src-main/store/project-file';
import { appendRecord } from '../../src-main/store/trail';
import { recompute } from '../../src-main/workbench/evidence/gather-evidence';
import { importFile } from '../../src-main/workbench/project/import-file';
import {
  readContents,
  readHistory,
  type ProjectContents,
} from '../../src-main/workbench/project/project-reader';

export function evidenceFrom(contents: ProjectContents): Evidence {
  const { figures, evidenceOf } = recompute(contents, () => undefined);
  return evidenceOf(figures);
}

type Row = Record<string, string | number>;

/** What a report of these rows would embed, by the product's own path. `later` follows the fixing of the plan. */
export function evidenceOf(
  rows: readonly Row[],
  settings: SettingsInput,
  later: TrailEvent[] = [],
): Promise<Evidence> {
  return withProject(rows, settings, later, evidenceFrom);
}

export async function withProject<T>(
  rows: readonly Row[],
  settings: SettingsInput,
  later: TrailEvent[],
  use: (contents: ProjectContents) => T,
): Promise<T> {
  const folder = mkdtempSync(join(tmpdir(), 'evenhand-evidence-'));
  const [file, project] = [join(folder, 'cases.csv'), join(folder, 'cases.evenhand')];
  const line = (cells: (string | number)[]) =>
    cells.map((cell) => `"${String(cell).replaceAll('"', '""')}"`).join(',');
  try {
    writeFileSync(
      file,
      [Object.keys(rows[0]), ...rows.map((row) => Object.values(row))].map(line).join('\n'),
    );
    writeFileSync(project, '');
    const options = readOptionsSchema.parse({});
    await importFile({ project, file, options, actor: 'auditor', answerKey: null }, () => undefined);
    const connection = openProjectFile(project);
    try {
      const opening: TrailEvent[] = [
        { kind: 'settings', settings: settingsSchema.parse(settings), reason: '' },
        { kind: 'plan-fixed' },
      ];
      for (const event of [...opening, ...later])
        appendRecord(connection, readHistory(connection).head, 'auditor', event);
      return use(readContents(connection, project));
    } finally {
      connection.close();
    }
  } finally {
    rmSync(folder, { recursive: true });
  }
}

/** People of one group with one score: how many defaulted, how many did not, and how many have no known outcome. */
export type People = [group: string, score: number, events: number, nonEvents: number, unlabelled?: number];

export function loanRows(people: readonly People[]): Row[] {
  return people
    .flatMap(([group, score, events, nonEvents, unlabelled = 0]) =>
      [...'1'.repeat(events), ...'0'.repeat(nonEvents), ...Array<string>(unlabelled).fill('')].map(
        (defaulted) => ({ group, score, defaulted }),
      ),
    )
    .map((row, index) => ({ id: `CASE-${index}`, ...row, remark: `PRIVATE-${index}` }));
}

/** For `loanRows`. */
export function loanSettings(
  reference: string,
  { observable = 'all', ...rest }: Partial<SettingsInput> & { observable?: 'all' | 'favourable' } = {},
): SettingsInput {
  return {
    mapping: {
      kind: 'binary',
      id: 'id',
      score: { column: 'score', scale: 'probability', threshold: 0.5 },
      outcome: { column: 'defaulted' },
      favourable: 'negative',
      event: 'default',
      observable,
    },
    attributes: [{ name: 'group', column: 'group', reference }],
    ...rest,
  };
}

/** Every line that a reader would see, with a table's cells and a fact's parts divided by " | ". */
export function linesOf(blocks: readonly ReportBlock[]): string[] {
  return blocks.flatMap((block): string[] => {
    switch (block.type) {
      case 'list':
        return block.items;
      case 'facts':
        return block.facts.map(({ label, value }) => `${label} | ${value}`);
      case 'findings':
        return block.findings.map(({ label, subject, text }) => `${label} | ${subject} | ${text}`);
      case 'chart':
        return linesOf([{ type: 'table', table: { ...chartTable(block.chart), note: block.chart.caption } }]);
      case 'table': {
        const { title, columns, rows, note = '' } = block.table;
        return [
          title,
          ...[columns.map(({ label }) => label), ...rows].map((row) => row.map(cellText).join(' | ')),
          note,
        ];
      }
      default:
        return [block.text];
    }
  });
}
