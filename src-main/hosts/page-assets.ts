import { readFile } from 'node:fs/promises';
import { extname, join } from 'node:path';

/** The built page sits beside the folder of the running bundle. */
export const BUILT_PAGE_FOLDER = join(import.meta.dirname, '../renderer');

const CONTENT_SECURITY_POLICY = [
  "default-src 'none'",
  "script-src 'self'",
  // Svelte and ECharts write style attributes.
  "style-src 'self' 'unsafe-inline'",
  // A chart becomes a PNG by way of an image of its SVG.
  "img-src 'self' data: blob:",
  "font-src 'self' data:",
  "connect-src 'self'",
  "base-uri 'none'",
  "form-action 'none'",
  "frame-ancestors 'none'",
].join('; ');

/** On every response of both windowed hosts. */
export const SECURITY_HEADERS = {
  'content-security-policy': CONTENT_SECURITY_POLICY,
  'x-content-type-options': 'nosniff',
  'referrer-policy': 'no-referrer',
  'cache-control': 'no-store',
};

const CONTENT_TYPES = new Map([
  ['.html', 'text/html; charset=utf-8'],
  ['.js', 'text/javascript; charset=utf-8'],
  ['.css', 'text/css; charset=utf-8'],
  ['.svg', 'image/svg+xml'],
  ['.png', 'image/png'],
  ['.ttf', 'font/ttf'],
  ['.woff2', 'font/woff2'],
]);

/** Plain names only. With no leading dot, escape, backslash or drive letter, a path cannot leave its folder. */
const ASSET_PATH = /^(\/[\w-][\w.-]*)+$/;

export interface Asset {
  contentType: string;
  body: Uint8Array<ArrayBuffer>;
}

/** Null unless `pathname`, as it stands in a URL, names a file of the page. */
export async function readAsset(folder: string, pathname: string): Promise<Asset | null> {
  const path = pathname === '/' ? '/index.html' : pathname;
  const contentType = CONTENT_TYPES.get(extname(path));
  if (!ASSET_PATH.test(path) || contentType === undefined) return null;
  const body = await readFile(join(folder, path)).catch(() => null);
  return body && { contentType, body };
}
