import { serveEngineTasks } from '../../workbench/engine-tasks';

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
