import { spawn } from 'node:child_process';
import type { Command } from 'commander';
import { withExamples } from '../flags/definitions';
import { numberFlag, usageError } from '../flags/values';
import { INTERRUPTS } from '../session';
import { print, say } from '../terminal';

const HIGHEST_PORT = 65535;

/** Null where there is no desktop: xdg-open would then start a text browser, which cannot run the page. */
function opener(): string[] | null {
  if (process.platform === 'darwin') return ['open'];
  if (process.platform === 'win32') return ['rundll32', 'url.dll,FileProtocolHandler'];
  return process.env.DISPLAY || process.env.WAYLAND_DISPLAY ? ['xdg-open'] : null;
}

/** A convenience that may fail in silence, so the caller prints the address as well. */
function openInBrowser(url: string): void {
  const command = opener();
  if (command === null) return;
  const [program, ...args] = command;
  spawn(program, [...args, url], { detached: true, stdio: 'ignore' })
    .on('error', () => undefined)
    .unref();
}

async function serve({ port, open }: { port: number; open?: boolean }): Promise<void> {
  if (!Number.isInteger(port) || port < 0 || port > HIGHEST_PORT) {
    throw usageError(`--port must be a whole number from 0 to ${HIGHEST_PORT}.`);
  }
  const { startBrowserHost } = await import('../../browser/server');
  const host = await startBrowserHost({ port });
  for (const signal of INTERRUPTS) process.once(signal, () => void host.close());
  say(
    'Evenhand is running, for this computer only. Open this address in a browser, and press Ctrl-C here to stop.',
  );
  print(host.url);
  if (open) openInBrowser(host.url);
}

export function addServeCommand(program: Command): void {
  const command = program
    .command('serve')
    .description('Serve the app to a browser on this computer')
    .addOption(numberFlag('--port <number>', 'on 127.0.0.1; 0 takes any that is free').default(0))
    .option('--open', 'open it in the default browser');
  withExamples(command, 'serve --open').action(serve);
}
