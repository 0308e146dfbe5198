import { countOf } from '../../../shared/format';
import { headed, paragraph } from '../../../shared/presentation/blocks';
import { controlSentences } from '../../../shared/presentation/control-settings';
import { mappingSentences } from '../../../shared/presentation/read-back';
import { when } from '../../../shared/presentation/tables';
import { quoted } from '../../../shared/presentation/terms';
import { readingBlocks } from '../../../shared/presentation/verdict-summary';
import { EVIDENCE_FILE, type Evidence } from '../../../shared/report';
import { isAssessmentPlanned } from './classifier';
import { prose, type ReportBlock } from './outline';

/** What was audited, by whom and against what. It discloses amendments, since the appendices may be left out. */
export function scopeBlocks(evidence: Evidence): ReportBlock[] {
  const { settings, population, source, plan, results } = evidence;
  const { tool, standard, provenance, independence, appendices } = settings.narrative;
  const definition = settings.plan.outcomeDefinition.trim();
  // Page 1 names only the first few of them.
  const controls =
    settings.mapping.kind === 'binary' ? controlSentences(settings.mapping, population.controls) : [];
  const amended = plan.amendments.length;
  return [
    paragraph(
      `The cases come from the file ${quoted(source.fileName)}.`,
      ...new Set([...mappingSentences(settings, population).slice(0, 1), ...controls]),
      definition !== '' && `The outcome is defined as ${quoted(definition.replace(/\.$/, ''))}.`,
      !plan.fixed &&
        'No plan was fixed in advance, so the settings may have been chosen with the results in view.',
      amended > 0 && `The plan has ${countOf(amended, 'amendment')}, and every figure is as amended.`,
    ),
    ...(results && !isAssessmentPlanned(evidence) ? readingBlocks(results) : []),
    ...when(
      appendices === 'none',
      paragraph(
        `This copy has no appendices. The plan, its amendments, the rows left out and every figure are in the attached file ${EVIDENCE_FILE}.`,
      ),
    ),
    ...headed('The tool', prose(tool)),
    ...headed('The standard applied', prose(standard)),
    ...headed('Where the data came from', prose(provenance)),
    ...headed('Statement of independence', prose(independence)),
  ];
}
