import { forkEngine } from '../../src-main/hosts/node/node-host';
import type { EngineProcess } from '../../src-main/jobs/engine-process';
import type { Notice } from '../../src-main/jobs/protocol';
import { builtPath } from './built';

interface Running {
  process: EngineProcess;
  isBusy: boolean;
  onMessage?: (message: unknown) => void;
  onExit?: () => void;
}

/** They end with this process, as any engine ends with its parent. */
const spare = new Set<Running>();

function start(): Running {
  const engine: Running = { process: forkEngine(builtPath('main/engine.js')), isBusy: false };
  engine.process.onMessage((notice) => {
    engine.isBusy = (notice as Notice).type === 'progress';
    engine.onMessage?.(notice);
  });
  engine.process.onExit(() => {
    spare.delete(engine);
    engine.onExit?.();
  });
  return engine;
}

/** A real, built engine. Starting one costs more than most tests' work, so one that is let go while idle serves the next test. */
export function warmEngine(): EngineProcess {
  const [engine = start()] = spare;
  spare.delete(engine);
  let isLetGo = false;
  return {
    send(order) {
      engine.isBusy = true;
      engine.process.send(order);
    },
    onMessage: (listener) => void (engine.onMessage = listener),
    onExit: (listener) => void (engine.onExit = listener),
    kill() {
      if (isLetGo) return;
      isLetGo = true;
      if (engine.isBusy) return engine.process.kill();
      setImmediate(engine.onExit);
      engine.onMessage = engine.onExit = undefined;
      spare.add(engine);
    },
  };
}
