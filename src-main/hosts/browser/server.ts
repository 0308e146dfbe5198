import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { createServer, type Server, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { EvenhandError, systemCodeOf } from '../../../shared/errors';
import { TOKEN_PARAMETER } from '../../../shared/transport';
import { Workbench } from '../../workbench/workbench';
import { createNodeHost } from '../node/node-host';
import { BUILT_PAGE_FOLDER, readAsset } from '../page-assets';
import { LOOPBACK } from './guard';
import { answer, type Site } from './routes';
import { Uploads } from './uploads';

export interface BrowserHostOptions {
  /** 0 for any that is free. */
  port: number;
  assetsFolder?: string;
}

export interface BrowserHost {
  /** Holds the launch token, so whoever has it can act as the user. */
  url: string;
  close(): Promise<void>;
}

async function listen(server: Server, port: number): Promise<number> {
  try {
    await once(server.listen(port, LOOPBACK), 'listening');
    return (server.address() as AddressInfo).port;
  } catch (error) {
    const isTaken = systemCodeOf(error) === 'EADDRINUSE';
    throw new EvenhandError(
      'bad-request',
      `Port ${port} ${isTaken ? 'is in use by another program' : 'cannot be opened'}. Choose another, or 0 for any free port.`,
      { setting: 'port' },
    );
  }
}

export async function startBrowserHost(options: BrowserHostOptions): Promise<BrowserHost> {
  const { assetsFolder = BUILT_PAGE_FOLDER } = options;
  if ((await readAsset(assetsFolder, '/')) === null) {
    throw new EvenhandError('internal', `There is no page in ${assetsFolder}. Run "npm run build" first.`);
  }
  const server = createServer();
  const eventStreams = new Set<ServerResponse>();
  const host = createNodeHost((event) => {
    for (const stream of eventStreams) stream.write(`${JSON.stringify(event)}\n`);
  });
  const site: Site = {
    port: await listen(server, options.port),
    token: randomBytes(24).toString('hex'),
    assetsFolder,
    workbench: new Workbench(host),
    uploads: new Uploads(),
    eventStreams,
  };
  server.on('request', (request, response) => void answer(site, request, response));
  // Dropped files hold personal data, so they go even if the process ends without closing the host.
  process.once('exit', site.uploads.removeAll);

  return {
    url: `http://${LOOPBACK}:${site.port}/?${TOKEN_PARAMETER}=${site.token}`,
    async close() {
      const closed = new Promise((resolve) => server.close(resolve));
      server.closeAllConnections();
      await Promise.all([closed, site.workbench.close()]);
      process.off('exit', site.uploads.removeAll);
      site.uploads.removeAll();
    },
  };
}
