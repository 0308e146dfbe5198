import { spawn } from 'node:child_process';
import { EventEmitter } from 'node:events';
import { isAbsolute } from 'node:path';
import { pathToFileURL } from 'node:url';

/** Makes a Node process look as a utility process does from inside, then loads the real entry. */
const BOOTSTRAP = `
  const port = new (require('node:events').EventEmitter)();
  const send = process.send.bind(process);
  const queued = [];
  port.postMessage = (message) => send(structuredClone(message), () => {});
  port.once('newListener', () => setImmediate(() => queued.splice(0).forEach((event) => port.emit('message', event))));
  process.on('message', (data) => {
    if (queued.length > 0 || !port.emit('message', { data, ports: [] })) queued.push({ data, ports: [] });
  });
  process.on('disconnect', () => process.exit());
  process.parentPort = port;
  delete process.send;
  import(process.argv[1]).catch((error) => { console.error(error); process.exit(1); });
`;

const LAUNCH_DELAY_MS = 50;

/** A real process with Electron's habits: it starts late, dies with status 0 and ignores what it is sent once dead. */
export class FakeUtilityProcess extends EventEmitter {
  pid: number | undefined;
  hasExited = false;
  private readonly child;

  constructor(entry: string) {
    super();
    if (!isAbsolute(entry)) throw new Error('The entry of a utility process must be an absolute path.');
    this.child = spawn(
      process.execPath,
      ['--unhandled-rejections=warn', '-e', BOOTSTRAP, pathToFileURL(entry).href],
      {
        stdio: ['ignore', 'inherit', 'inherit', 'ipc'],
        serialization: 'advanced',
      },
    );
    const launch = setTimeout(() => {
      this.pid = this.child.pid;
      this.emit('spawn');
    }, LAUNCH_DELAY_MS);
    this.child.on('message', (message) => this.emit('message', structuredClone(message)));
    this.child.on('exit', (status) => {
      clearTimeout(launch);
      this.pid = undefined;
      this.hasExited = true;
      this.emit('exit', status ?? 0);
    });
  }

  /** Cloning turns a Buffer into a Uint8Array, and refuses functions and proxies. */
  postMessage(message: object, transfer: unknown[] = []) {
    if (transfer.length > 0) throw new Error('Only ports can be transferred.');
    this.child.send(structuredClone(message), () => undefined);
  }

  kill() {
    return this.pid !== undefined && this.child.kill('SIGTERM');
  }
}
