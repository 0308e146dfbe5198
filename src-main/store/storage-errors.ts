import { dirname } from 'node:path';
import { EvenhandError, systemCodeOf, type ErrorCode } from '../../shared/errors';

/** Each pattern matches the codes of both Node and SQLite. */
const explanations = (file: string): [causes: RegExp, code: ErrorCode, message: string][] => [
  [
    /^(ENOSPC|EDQUOT|EFBIG|SQLITE_FULL|SQLITE_IOERR_WRITE)$/,
    'disk-full',
    `"${file}" could not be written: the disk is full or refuses more data. Nothing was changed. Free some space, or use another disk, and try again.`,
  ],
  [
    /^SQLITE_READONLY_DBMOVED$/,
    'conflict',
    `"${file}" was moved or replaced while it was open. Nothing was changed. Open it again.`,
  ],
  [
    /^(EACCES|EPERM|EROFS|SQLITE_READONLY|SQLITE_CANTOPEN|SQLITE_PERM)/,
    'read-only',
    `"${file}" or its folder is read-only, or closed to you. Nothing was changed. Use a folder that you may write to.`,
  ],
  [
    /^(EBUSY|SQLITE_BUSY|SQLITE_LOCKED)/,
    'project-busy',
    `Another program is holding "${file}". Nothing was changed. Close it there, or try again.`,
  ],
  [
    /^(SQLITE_CORRUPT|SQLITE_NOTADB)/,
    'damaged-project',
    `"${file}" is damaged or cut short, as by a copy that did not finish. It was left as it is. Copy it again, or use a backup.`,
  ],
  [
    /^(ENOENT|ENOTDIR)$/,
    'unreadable-file',
    `"${file}" was not found. Check the name, and that the folder "${dirname(file)}" exists.`,
  ],
  [/^EISDIR$/, 'unreadable-file', `"${file}" is a folder. Name a file.`],
];

/** The same error in an auditor's words, where it came from the disk or the database. */
export function explainStorageError(error: unknown, file: string): unknown {
  // SQLite has no code of its own for a table that was dropped.
  const cause =
    error instanceof Error && /^no such (table|column)/.test(error.message)
      ? 'SQLITE_CORRUPT'
      : systemCodeOf(error);
  const [, code, message] = explanations(file).find(([causes]) => causes.test(cause)) ?? [];
  return code && message ? new EvenhandError(code, message, { file }) : error;
}
