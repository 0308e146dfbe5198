import { fromFailure } from '../shared/errors';
import type { AppEvent, Reply, Request, WorkProgress } from '../shared/messages';
import type { MethodName, ParamsInput, Result } from '../shared/methods';
import { bridge } from './bridge';

export interface CallOptions {
  /** Aborting asks the core to stop; the call then fails with the code `cancelled`, unless it had finished. */
  signal?: AbortSignal;
  onProgress?: (progress: WorkProgress) => void;
}

export type Call = <Name extends MethodName>(
  method: Name,
  params: ParamsInput<Name>,
) => Promise<Result<Name>>;

const listeners = new Set<(event: AppEvent) => void>();
let listening = false;

/** Returns the function that stops listening. */
export function onAppEvent(listener: (event: AppEvent) => void): () => void {
  listeners.add(listener);
  // The host keeps early events for its first listener, so it is not asked until there is someone to tell.
  if (!listening) {
    listening = true;
    bridge.onEvent((text) => {
      const event = JSON.parse(text) as AppEvent;
      for (const each of listeners) each(event);
    });
  }
  return () => listeners.delete(listener);
}

/** Asks the core. A refusal is thrown as an `EvenhandError`. */
export async function call<Name extends MethodName>(
  method: Name,
  params: ParamsInput<Name>,
  { signal, onProgress }: CallOptions = {},
): Promise<Result<Name>> {
  const request: Request = { id: crypto.randomUUID(), method, params };
  const cancel = (): void => {
    // A host that cannot be reached fails the request itself, which is where that is reported.
    call('request.cancel', { id: request.id }).catch(() => undefined);
  };
  const stopListening = onAppEvent((event) => {
    if (event.type === 'progress' && event.id === request.id) onProgress?.(event);
  });
  signal?.addEventListener('abort', cancel);
  try {
    const reply = JSON.parse(await bridge.call(JSON.stringify(request))) as Reply;
    if (!reply.ok) throw fromFailure(reply.error);
    return reply.value as Result<Name>;
  } finally {
    stopListening();
    signal?.removeEventListener('abort', cancel);
  }
}
