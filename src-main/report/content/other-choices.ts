import { paragraph, type Block } from '../../../shared/presentation/blocks';
import { thresholdBlocks } from '../../../shared/presentation/sensitivity';
import { sensitivitySummaryBlocks, testedFindings } from '../../../shared/presentation/sensitivity-summary';
import { when } from '../../../shared/presentation/tables';
import { EVIDENCE_FILE, type Evidence } from '../../../shared/report';

const MOST_ROWS = 8;
const CURVES_SHOWN = 4;

/** The summary, and the threshold curves of the leading findings. */
export function otherChoiceBlocks({ results, sensitivity, settings: { mapping } }: Evidence): Block[] {
  if (!results || !sensitivity || mapping.kind !== 'binary') return [];
  if (testedFindings(sensitivity).length === 0) return [];
  const crossed = results.attributes.flatMap(({ name, parts }) => (parts.length > 1 ? name : []));
  const curves = testedFindings(sensitivity)
    .filter(({ attribute }) => !crossed.includes(attribute))
    .flatMap((finding) => thresholdBlocks(finding, results, mapping));
  return [
    ...sensitivitySummaryBlocks(sensitivity, MOST_ROWS, mapping),
    ...when(
      curves.length > CURVES_SHOWN,
      paragraph(
        `The charts follow ${CURVES_SHOWN} of the findings across the thresholds: the surest gaps first.`,
        `Every finding under every choice is in the attached file ${EVIDENCE_FILE}.`,
      ),
    ),
    ...curves.slice(0, CURVES_SHOWN),
  ];
}
