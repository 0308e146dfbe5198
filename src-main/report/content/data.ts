import { countOf, listOf } from '../../../shared/format';
import { facts, headed, list, type Block } from '../../../shared/presentation/blocks';
import { groupSentences, mappingSentences } from '../../../shared/presentation/read-back';
import { when } from '../../../shared/presentation/tables';
import { quoted } from '../../../shared/presentation/terms';
import { conditionText, waterfallBlocks } from '../../../shared/presentation/waterfall';
import type { Evidence } from '../../../shared/report';
import type { Attribute, Exclusion } from '../../../shared/settings';
import type { SourceInfo } from '../../../shared/source';
import { warningsFor } from './warning-places';

const FORMAT_NAMES = {
  csv: 'Delimited text',
  xlsx: 'Excel workbook',
  parquet: 'Parquet',
  jsonl: 'JSON Lines',
};

const VALUES_LISTED = 12;

function sourceFacts({ fileName, bytes, sha256, rows, layout }: SourceInfo): Block {
  const form = [
    FORMAT_NAMES[layout.format],
    ...when(layout.gzip, 'compressed'),
    ...when(layout.options.sheet !== null, `sheet ${quoted(layout.options.sheet ?? '')}`),
  ];
  return facts([
    ['File', fileName],
    [
      'Contents',
      `${form.join(', ')}: ${countOf(rows, 'row')}, ${countOf(layout.columns.length, 'column')}, ${countOf(bytes, 'byte')}`,
    ],
    ['SHA-256', sha256],
  ]);
}

function exclusionSentence(exclusion: Exclusion): string {
  return `Rows were excluded where ${conditionText(exclusion)}. Reason given: ${quoted(exclusion.reason)}.`;
}

/** Merging groups can make or hide a gap, so each of the auditor's renamings is disclosed. */
function renameSentences({ name, renames }: Attribute): string[] {
  return [...new Set(renames.map(({ to }) => to))].map((group) => {
    const values = renames.filter(({ to }) => to === group).map(({ from }) => quoted(from));
    return `By ${name}, the auditor counted ${listOf(values, VALUES_LISTED)} as ${quoted(group)}.`;
  });
}

export function dataBlocks(evidence: Evidence): Block[] {
  const { source, settings, population } = evidence;
  return [
    sourceFacts(source),
    ...headed('How the file was read', [
      ...list(mappingSentences(settings, population)),
      ...warningsFor('data', evidence),
    ]),
    ...headed(
      'Groups',
      list([...groupSentences(population), ...settings.attributes.flatMap(renameSentences)]),
    ),
    ...headed('Rows left out', [
      ...waterfallBlocks(population),
      ...list(settings.exclusions.map(exclusionSentence)),
    ]),
  ];
}
