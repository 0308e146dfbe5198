import { fromFailure } from '../shared/errors';
import type { Bridge, Reply } from '../shared/messages';
import { createEventInbox, ROUTES, TOKEN_PARAMETER } from '../shared/transport';

const HOST_GONE = JSON.stringify({
  ok: false,
  error: {
    code: 'internal',
    message:
      'Evenhand is no longer running behind this page. What you saved is safe. Start it again and open the address that it prints.',
    details: {},
  },
} satisfies Reply);

async function readLines(response: Response, onLine: (line: string) => void): Promise<void> {
  if (!response.ok || !response.body) return;
  const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
  let unfinished = '';
  for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
    const lines = (unfinished + chunk.value).split('\n');
    unfinished = lines.pop() ?? '';
    for (const line of lines) onLine(line);
  }
}

// The token stays in the address, where it outlives a reload. A cookie would reach every port of 127.0.0.1.
const token = new URLSearchParams(location.search).get(TOKEN_PARAMETER) ?? '';

export function addressOfReport(file: string): string {
  return `${ROUTES.report}?${new URLSearchParams({ file, [TOKEN_PARAMETER]: token })}`;
}

export function connectOverLoopback(): Bridge<File> {
  const headers = { authorization: `Bearer ${token}` };
  const inbox = createEventInbox();
  let listening: Promise<Response> | null = null;

  /** A stream that broke, as when the computer slept, is opened again by the next call. */
  function openEvents(): Promise<Response> {
    if (listening) return listening;
    const forget = (): void => {
      listening = null;
    };
    listening = fetch(ROUTES.events, { headers });
    listening.then((response) => readLines(response, inbox.deliver)).then(forget, forget);
    return listening;
  }

  async function post(route: string, body: string | File): Promise<string> {
    try {
      // Otherwise the first events of this request could be sent before anyone listens.
      await openEvents();
      return await (await fetch(route, { method: 'POST', headers, body })).text();
    } catch {
      return HOST_GONE;
    }
  }

  void openEvents();
  return {
    call: (request) => post(ROUTES.call, request),
    onEvent: inbox.listen,
    async pathOf(file) {
      const reply: Reply = JSON.parse(
        await post(`${ROUTES.upload}?name=${encodeURIComponent(file.name)}`, file),
      );
      if (!reply.ok) throw fromFailure(reply.error);
      return String(reply.value);
    },
  };
}
