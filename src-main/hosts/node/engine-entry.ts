import { setFlagsFromString } from 'node:v8';
import { serveEngineTasks } from '../../workbench/engine-tasks';

// Sharing each small collection among threads saves no time, and adds a fifth to the processor time of an import.
setFlagsFromString('--no-parallel-scavenge');

// An engine must not outlive its parent. One that is deep in arithmetic finds out when it next reports progress.
const leave = (): never => process.exit(0);
process.on('disconnect', leave);
const parent = process.ppid;

// Ctrl-C reaches the whole process group. The parent decides what it means.
process.on('SIGINT', () => undefined);

serveEngineTasks({
  send(message) {
    if (process.ppid !== parent) leave();
    process.send?.(message, (error: Error | null) => error && leave());
  },
  onMessage: (listener) => void process.on('message', listener),
});
