import { toFailure } from '../../shared/errors';
import type { ParentPort } from './engine-process';
import type { Notice, Order, ReportProgress, Tasks } from './protocol';

const PROGRESS_INTERVAL_MS = 100;

/** Every order ends in a notice: an unhandled rejection would only warn, and leave the job hanging. */
export function serveTasks(port: ParentPort, tasks: Tasks): void {
  const send = (notice: Notice): void => port.send(notice);

  async function carryOut({ task, input }: Order): Promise<void> {
    try {
      send({ type: 'done', output: await tasks[task](input as never, throttled(send)) });
    } catch (error) {
      send({ type: 'failed', failure: toFailure(error) });
    }
  }

  port.onMessage((order) => void carryOut(order as Order));
}

function throttled(send: (notice: Notice) => void): ReportProgress {
  let last = { stage: '', time: 0 };
  return (progress) => {
    const time = performance.now();
    if (progress.stage === last.stage && time - last.time < PROGRESS_INTERVAL_MS) return;
    last = { stage: progress.stage, time };
    send({ type: 'progress', progress });
  };
}
