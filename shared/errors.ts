export type ErrorCode =
  | 'bad-request'
  | 'unreadable-file'
  | 'ambiguous-file'
  | 'limit-exceeded'
  | 'bad-mapping'
  | 'bad-labels'
  | 'conflict'
  | 'file-exists'
  | 'disk-full'
  | 'read-only'
  | 'not-a-project'
  | 'newer-project'
  | 'damaged-project'
  | 'project-busy'
  | 'bad-identity'
  | 'wrong-passphrase'
  | 'cancelled'
  | 'engine-stopped'
  | 'internal';

/** Where the fault lies. `setting` names the option that settles it, so that each host can point at its own control. */
export interface ErrorDetails {
  file?: string;
  line?: number;
  column?: string;
  setting?: string;
}

export interface Failure {
  code: ErrorCode;
  /** For a person: the cause, then the remedy. */
  message: string;
  details: ErrorDetails;
}

export class EvenhandError extends Error implements Failure {
  constructor(
    readonly code: ErrorCode,
    message: string,
    readonly details: ErrorDetails = {},
  ) {
    super(message);
    this.name = 'EvenhandError';
  }
}

/** Errors lose their fields between processes, so they travel as plain data. */
export function toFailure(error: unknown): Failure {
  if (error instanceof EvenhandError) {
    return { code: error.code, message: error.message, details: error.details };
  }
  const cause = error instanceof Error ? error.message : String(error);
  return { code: 'internal', message: `Evenhand met an internal fault: ${cause}`, details: {} };
}

export function fromFailure(failure: Failure): EvenhandError {
  return new EvenhandError(failure.code, failure.message, failure.details);
}

/** The code that Node or SQLite gave an error, such as ENOENT, or else an empty text. */
export function systemCodeOf(error: unknown): string {
  return error instanceof Error && 'code' in error ? String(error.code) : '';
}
