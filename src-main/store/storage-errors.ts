import { dirname } from 'node:path';
import { EvenhandError, systemCodeOf, type ErrorCode } from '../../shared/errors';

interface Explanation {
  /** Matches the codes of both Node and SQLite. */
  causes: RegExp;
  code: ErrorCode;
  message: (file: string) => string;
}

const EXPLANATIONS: readonly Explanation[] = [
  {
    causes: /^(ENOSPC|EDQUOT|EFBIG|SQLITE_FULL|SQLITE_IOERR_WRITE)$/,
    code: 'disk-full',
    message: (file) =>
      `"${file}" could not be written: the disk is full or refuses more data. Nothing was changed. Free some space, or use another disk, and try again.`,
  },
  {
    causes: /^SQLITE_READONLY_DBMOVED$/,
    code: 'conflict',
    message: (file) =>
      `"${file}" was moved or replaced while it was open. Nothing was changed. Open it again.`,
  },
  {
    causes: /^(EACCES|EPERM|EROFS|SQLITE_READONLY|SQLITE_CANTOPEN|SQLITE_PERM)/,
    code: 'read-only',
    message: (file) =>
      `"${file}" or its folder is read-only, or closed to you. Nothing was changed. Use a folder that you may write to.`,
  },
  {
    causes: /^(EBUSY|SQLITE_BUSY|SQLITE_LOCKED)/,
    code: 'project-busy',
    message: (file) =>
      `Another program is holding "${file}". Nothing was changed. Close it there, or try again.`,
  },
  {
    causes: /^(SQLITE_CORRUPT|SQLITE_NOTADB)/,
    code: 'damaged-project',
    message: (file) =>
      `"${file}" is damaged or cut short, as by a copy that did not finish. It was left as it is. Copy it again, or use a backup.`,
  },
  {
    causes: /^(ENOENT|ENOTDIR)$/,
    code: 'unreadable-file',
    message: (file) =>
      `"${file}" was not found. Check the name, and that the folder "${dirname(file)}" exists.`,
  },
  {
    causes: /^EISDIR$/,
    code: 'unreadable-file',
    message: (file) => `"${file}" is a folder. Name a file.`,
  },
];

/** The same error in an auditor's words, where it came from the disk or the database. */
export function explainStorageError(error: unknown, file: string): unknown {
  // SQLite has no code of its own for a table that was dropped.
  const cause =
    error instanceof Error && /^no such (table|column)/.test(error.message)
      ? 'SQLITE_CORRUPT'
      : systemCodeOf(error);
  const explanation = EXPLANATIONS.find(({ causes }) => causes.test(cause));
  return explanation ? new EvenhandError(explanation.code, explanation.message(file), { file }) : error;
}
