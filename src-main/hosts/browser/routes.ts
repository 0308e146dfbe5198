import type { IncomingMessage, ServerResponse } from 'node:http';
import { finished } from 'node:stream/promises';
import { EvenhandError, toFailure } from '../../../shared/errors';
import type { Reply } from '../../../shared/messages';
import { ROUTES } from '../../../shared/transport';
import { readPdf } from '../../workbench/evidence/read-report';
import type { Workbench } from '../../workbench/workbench';
import { readAsset, SECURITY_HEADERS } from '../page-assets';
import { LOOPBACK, refusalOf, type Launch } from './guard';
import type { Uploads } from './uploads';

export interface Site extends Launch {
  assetsFolder: string;
  workbench: Workbench;
  uploads: Uploads;
  /** One for each page that is open. */
  eventStreams: Set<ServerResponse>;
}

const JSON_TYPE = 'application/json';
/** Several times the largest call that the page makes, which holds a cost matrix or a picture of a chart. */
const CALL_MEGABYTES = 32;
const TEXT_TYPE = 'text/plain; charset=utf-8';

function send(response: ServerResponse, status: number, type: string, body: string | Uint8Array): void {
  response.writeHead(status, { ...SECURITY_HEADERS, 'content-type': type }).end(body);
}

function sendReply(response: ServerResponse, status: number, reply: Reply): void {
  send(response, status, JSON_TYPE, JSON.stringify(reply));
}

/** The page's bridge reads a `Reply`; a person at the address bar reads text. */
function refuse(request: IncomingMessage, response: ServerResponse, status: number, message: string): void {
  if (request.method !== 'POST') return send(response, status, TEXT_TYPE, message);
  sendReply(response, status, { ok: false, error: toFailure(new EvenhandError('bad-request', message)) });
}

function streamEvents(site: Site, response: ServerResponse): void {
  response.writeHead(200, { ...SECURITY_HEADERS, 'content-type': 'application/x-ndjson' }).flushHeaders();
  site.eventStreams.add(response);
  response.on('close', () => site.eventStreams.delete(response));
}

async function receiveFile(site: Site, address: URL, request: IncomingMessage): Promise<Reply> {
  const name = address.searchParams.get('name') ?? '';
  try {
    return { ok: true, value: await site.uploads.store(name, request.iterator({ destroyOnReturn: false })) };
  } catch (error) {
    // A browser reads no answer until it has sent the whole file.
    await finished(request.resume());
    return { ok: false, error: toFailure(error) };
  }
}

async function receiveCall(site: Site, request: IncomingMessage, response: ServerResponse): Promise<void> {
  const limit = CALL_MEGABYTES * 2 ** 20;
  const chunks: Buffer[] = [];
  const stated = Number(request.headers['content-length'] ?? 0);
  let size = 0;
  // What is over the limit is read and dropped, since a browser hears no answer until it has sent all.
  for await (const chunk of request as AsyncIterable<Buffer>) {
    size += chunk.length;
    if (Math.max(size, stated) <= limit) chunks.push(chunk);
  }
  if (size > limit)
    return refuse(
      request,
      response,
      413,
      `The request is over ${CALL_MEGABYTES} MB, and was not read. Send less at once.`,
    );
  send(response, 200, JSON_TYPE, await site.workbench.dispatch(Buffer.concat(chunks).toString()));
}

async function sendReport(address: URL, request: IncomingMessage, response: ServerResponse): Promise<void> {
  try {
    send(response, 200, 'application/pdf', await readPdf(address.searchParams.get('file') ?? ''));
  } catch (error) {
    refuse(request, response, 404, toFailure(error).message);
  }
}

async function route(site: Site, request: IncomingMessage, response: ServerResponse): Promise<void> {
  const address = URL.parse(`http://${LOOPBACK}${request.url}`);
  if (address === null) return refuse(request, response, 400, 'That is not an address.');
  const refusal = refusalOf(address, request.headers, site);
  if (refusal !== null) return refuse(request, response, 403, refusal);

  switch (`${request.method} ${address.pathname}`) {
    case `POST ${ROUTES.call}`:
      return receiveCall(site, request, response);
    case `POST ${ROUTES.upload}`:
      return sendReply(response, 200, await receiveFile(site, address, request));
    case `GET ${ROUTES.report}`:
      return sendReport(address, request, response);
    case `GET ${ROUTES.events}`:
      return streamEvents(site, response);
  }
  const reads = request.method === 'GET' || request.method === 'HEAD';
  const asset = reads ? await readAsset(site.assetsFolder, address.pathname) : null;
  if (asset === null) return refuse(request, response, 404, 'Evenhand has nothing at this address.');
  send(response, 200, asset.contentType, asset.body);
}

/** Never rejects: a page that goes away in mid-request must not stop the host. */
export async function answer(site: Site, request: IncomingMessage, response: ServerResponse): Promise<void> {
  try {
    await route(site, request, response);
  } catch (error) {
    sendReply(response, 500, { ok: false, error: toFailure(error) });
  }
}
