import { systemCodeOf } from '../../shared/errors';

/** Tells the leftovers of a killed process from the work of a live one. */
export function isRunning(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return systemCodeOf(error) === 'EPERM';
  }
}
