import { toFailure } from '../../../shared/errors';
import type { Attachment } from '../../../shared/public-copy';
import type { Check } from '../../../shared/report';
import type { ReportProgress } from '../../jobs/protocol';
import { findDataFault, readProject, type ProjectContents } from '../project/project-reader';
import { checkFigures } from './check-figures';
import { recompute } from './gather-evidence';

/** Holds a project against a report, as the project stood when the report was made. */
export async function checkProject(
  path: string,
  evidence: Attachment,
  report: ReportProgress,
): Promise<Check[]> {
  const checkContents = (contents: ProjectContents, wholeFault: string | null): Check[] => {
    const identity = checkIdentity(contents, evidence);
    if (!identity.passed) return [identity];
    const checks = [identity, checkData(contents, evidence), checkTrail(contents, evidence, wholeFault)];
    return checks.every(({ passed }) => passed)
      ? [...checks, checkFigures(evidence, recompute(contents, report), contents.history)]
      : checks;
  };
  try {
    const wholeFault = await readProject(path, ({ history }) => history.fault);
    return await readProject(path, (contents) => checkContents(contents, wholeFault), evidence.head.entry);
  } catch (error) {
    const { code, message } = toFailure(error);
    if (code === 'damaged-project') return [{ name: 'project', passed: false, message }];
    throw error;
  }
}

function verdict(name: Check['name'], fault: string | null, success: string): Check {
  return { name, passed: fault === null, message: fault ?? success };
}

function checkIdentity({ imported }: ProjectContents, evidence: Attachment): Check {
  const fault =
    imported.projectId === evidence.projectId
      ? null
      : `This is another project's file: the report was made from project ${evidence.projectId}, and this is ${imported.projectId}.`;
  return verdict('project', fault, 'This is the project that the report was made from.');
}

function checkData(contents: ProjectContents, { source }: Attachment): Check {
  const fault =
    contents.imported.source.sha256 === source.sha256
      ? findDataFault(contents)
      : 'The project names a source file with another SHA-256 than the report does.';
  return verdict('data', fault, `The project's rows are as they were imported from "${source.fileName}".`);
}

/** A break after the signed entry takes nothing from the report, but its reader should hear of it. */
function checkTrail({ history }: ProjectContents, { head }: Attachment, wholeFault: string | null): Check {
  let { fault } = history;
  if (history.head.entry < head.entry) {
    fault ??= `The report rests on the trail up to entry ${head.entry}, but this one stops at ${history.head.entry}. Entries were removed, or this is an older copy of the project.`;
  }
  if (history.head.hash !== head.hash) {
    fault ??= `The trail was rewritten: its hashes agree with each other, but entry ${head.entry} is not the one that was signed. A label, a setting or the data differs.`;
  }
  return verdict(
    'trail',
    fault,
    `The trail's first ${head.entry} entries are unbroken, and are those that were signed.${wholeFault ? ` It is broken after them. ${wholeFault}` : ''}`,
  );
}
