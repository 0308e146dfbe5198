import type { Failure } from '../../shared/errors';
import type { WorkProgress } from '../../shared/messages';

export type ReportProgress = (progress: WorkProgress) => void;

export type Tasks = Record<string, (input: never, report: ReportProgress) => unknown>;

/** An engine process works on one order at a time. */
export interface Order {
  task: string;
  input: unknown;
}

export type Notice =
  | { type: 'progress'; progress: WorkProgress }
  | { type: 'done'; output: unknown }
  | { type: 'failed'; failure: Failure };
