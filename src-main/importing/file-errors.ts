import { basename } from 'node:path';
import { EvenhandError, systemCodeOf, type ErrorDetails } from '../../shared/errors';

const ABSENT = 'There is no such file. Check its name and folder.';
const FORBIDDEN = 'You do not have permission to open it. Ask for access, or use a copy.';
const SYSTEM_CAUSES: Record<string, string> = {
  ENOENT: ABSENT,
  ENOTDIR: ABSENT,
  EACCES: FORBIDDEN,
  EPERM: FORBIDDEN,
  EBUSY: 'Another program has locked it. Close it there, and try again.',
};

export function unreadable(message: string, details: ErrorDetails = {}): EvenhandError {
  return new EvenhandError('unreadable-file', message, details);
}

/** Readers say what is wrong with "it"; this names the file, and explains the faults of the system and of libraries. */
export function explainReading(error: unknown, file: string): EvenhandError {
  const name = basename(file);
  const { code, message, details } = error instanceof EvenhandError ? error : fromForeign(error);
  return new EvenhandError(code, `Cannot read ${name}. ${message}`, { ...details, file: name });
}

function fromForeign(error: unknown): EvenhandError {
  const cause = error instanceof Error ? error.message.slice(0, 120) : String(error);
  return unreadable(
    SYSTEM_CAUSES[systemCodeOf(error)] ?? `It is damaged or incomplete (${cause}). Copy or export it again.`,
  );
}
