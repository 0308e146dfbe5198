import { spawn } from 'node:child_process';

/** Null where there is no desktop: xdg-open would then start a text browser, which cannot run the page. */
function opener(): string[] | null {
  if (process.platform === 'darwin') return ['open'];
  if (process.platform === 'win32') return ['rundll32', 'url.dll,FileProtocolHandler'];
  return process.env.DISPLAY || process.env.WAYLAND_DISPLAY ? ['xdg-open'] : null;
}

/** A convenience that may fail in silence, so the caller prints the address as well. */
export function openInBrowser(url: string): void {
  const command = opener();
  if (command === null) return;
  const [program, ...args] = command;
  spawn(program, [...args, url], { detached: true, stdio: 'ignore' })
    .on('error', () => undefined)
    .unref();
}
