import { createHash, timingSafeEqual } from 'node:crypto';
import type { IncomingHttpHeaders } from 'node:http';
import { TOKEN_PARAMETER } from '../../../shared/transport';

export const LOOPBACK = '127.0.0.1';

export interface Launch {
  port: number;
  token: string;
}

/** Digests have one length, so the time that this takes says nothing of the token. */
function isToken(given: string, token: string): boolean {
  const digest = (text: string): Buffer => createHash('sha256').update(text).digest();
  return timingSafeEqual(digest(given), digest(token));
}

/**
 * Why a request is turned away, or null if it may go on. Host stops a web site whose name has been
 * pointed at this computer, Origin stops other pages, and the token stops other users and programs.
 */
export function refusalOf(address: URL, headers: IncomingHttpHeaders, launch: Launch): string | null {
  const ownHosts = [LOOPBACK, 'localhost'].map((name) => new URL(`http://${name}:${launch.port}`).host);
  if (!ownHosts.includes(headers.host ?? '')) return `Evenhand answers only at ${ownHosts[0]}.`;
  if (headers.origin !== undefined && headers.origin !== `http://${headers.host}`) {
    return 'Evenhand answers only its own page.';
  }
  // A browser cannot add the token to a request for a script or a style. They are the same for everyone.
  if (address.pathname.startsWith('/assets/')) return null;
  const given = headers.authorization?.replace(/^Bearer /, '') ?? address.searchParams.get(TOKEN_PARAMETER);
  return isToken(given ?? '', launch.token)
    ? null
    : 'This address is incomplete or out of date. Open the whole address that Evenhand printed when it started.';
}
