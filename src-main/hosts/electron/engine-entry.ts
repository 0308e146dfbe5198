import { serveEngineTasks } from '../../workbench/engine-tasks';

// A utility process only warns of an unhandled rejection, which would leave its job waiting for ever.
process.on('unhandledRejection', (reason) => {
  console.error(reason);
  process.exit(1);
});

serveEngineTasks({
  send: (message) => process.parentPort.postMessage(message),
  onMessage: (listener) => process.parentPort.on('message', ({ data }) => listener(data)),
});
