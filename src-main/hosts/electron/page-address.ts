export const PAGE_SCHEME = 'app';
const PAGE_HOST = 'evenhand';
export const PAGE_URL = `${PAGE_SCHEME}://${PAGE_HOST}/`;
export const CALL_CHANNEL = 'evenhand:call';
export const EVENT_CHANNEL = 'evenhand:event';

/** Node gives every `app:` URL the origin "null", so the scheme and the host are compared instead. */
export function isPageAddress(address: string): boolean {
  const url = URL.parse(address);
  return url?.protocol === `${PAGE_SCHEME}:` && url.host === PAGE_HOST;
}

/** The page's own files, what it holds in memory, and the developer tools. Nothing that leaves the process. */
export function isLocalRequest(address: string): boolean {
  return isPageAddress(address) || /^(data|blob|devtools):/.test(address);
}

/** The frame is null once it has navigated away or been destroyed. */
export function isPageFrame(frame: { url: string; parent: unknown } | null): boolean {
  return frame !== null && frame.parent === null && isPageAddress(frame.url);
}
