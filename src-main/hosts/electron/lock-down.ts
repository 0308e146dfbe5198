import { app, protocol, session } from 'electron';
import { BUILT_PAGE_FOLDER, readAsset, SECURITY_HEADERS } from '../page-assets';
import { isLocalRequest, isPageAddress, PAGE_SCHEME } from './page-address';

async function servePage({ url }: Request): Promise<Response> {
  const asset = isPageAddress(url) ? await readAsset(BUILT_PAGE_FOLDER, new URL(url).pathname) : null;
  if (asset === null) return new Response('Not found', { status: 404, headers: SECURITY_HEADERS });
  return new Response(asset.body, { headers: { ...SECURITY_HEADERS, 'content-type': asset.contentType } });
}

export function lockDownBeforeReady(): void {
  protocol.registerSchemesAsPrivileged([
    { scheme: PAGE_SCHEME, privileges: { standard: true, secure: true } },
  ]);
  // Chromium's own requests, such as the search for a proxy, do not pass through a session's filter.
  app.commandLine.appendSwitch('no-proxy-server');
  app.commandLine.appendSwitch('host-resolver-rules', 'MAP * ~NOTFOUND');
  app.on('web-contents-created', (_event, contents) => {
    contents.on('will-navigate', (navigation) => navigation.preventDefault());
    contents.on('will-attach-webview', (attachment) => attachment.preventDefault());
    contents.setWindowOpenHandler(() => ({ action: 'deny' }));
  });
}

export function lockDownSession(): void {
  const { defaultSession } = session;
  // A spell checker that is merely switched off still downloads the dictionaries of its languages.
  defaultSession.setSpellCheckerLanguages([]);
  defaultSession.setSpellCheckerEnabled(false);
  defaultSession.setPermissionRequestHandler((_contents, _permission, decide) => decide(false));
  defaultSession.setPermissionCheckHandler(() => false);
  defaultSession.webRequest.onBeforeRequest(({ url }, decide) => decide({ cancel: !isLocalRequest(url) }));
  protocol.handle(PAGE_SCHEME, servePage);
}
