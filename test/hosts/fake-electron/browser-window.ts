import { EventEmitter } from 'node:events';
import { isAbsolute } from 'node:path';
import { runInNewContext } from 'node:vm';
import type { BrowserWindowConstructorOptions } from 'electron';
import { runPreload } from './sandboxed-preload';

export type Frame = { url: string; parent: object | null } | null;

export interface Surroundings {
  request(url: string): Promise<Response>;
  invoke(frame: Frame, channel: string, ...args: unknown[]): Promise<unknown>;
}

export class FakeWebContents extends EventEmitter {
  page: ReturnType<typeof runPreload> | null = null;
  openWindow = (_details: object) => ({ action: 'allow' });
  reloads = 0;

  setWindowOpenHandler(handler: typeof this.openWindow) {
    this.openWindow = handler;
  }

  /** Lost if no page has loaded. */
  send(channel: string, ...args: unknown[]) {
    this.page?.receive(channel, ...structuredClone(args));
  }

  reload() {
    this.reloads += 1;
  }

  /** The page's own scripts are fetched but not run, so this document only pretends to hold what is sought. */
  async executeJavaScript(script: string) {
    return runInNewContext(script, { window: this.page?.window, document: { querySelector: () => ({}) } });
  }
}

export class FakeWindow {
  visible: boolean;
  minimized = false;
  destroyed = false;
  private readonly contents = new FakeWebContents();

  constructor(
    readonly options: BrowserWindowConstructorOptions,
    private readonly surroundings: Surroundings,
  ) {
    if (!isAbsolute(options.webPreferences?.preload ?? ''))
      throw new Error('The preload needs an absolute path.');
    this.visible = options.show ?? true;
  }

  get webContents() {
    if (this.destroyed) throw new TypeError('Object has been destroyed');
    return this.contents;
  }

  /** Fails unless the page and every file that it links to are served, each with a type that a browser accepts. */
  async loadURL(url: string) {
    const load = async (address: string, type: RegExp) => {
      const response = await this.surroundings.request(address);
      if (!response.ok || !type.test(response.headers.get('content-type') ?? '')) {
        throw new Error(`ERR_FAILED loading ${address}`);
      }
      return response.text();
    };
    for (const [, link] of (await load(url, /^text\/html/)).matchAll(/(?:src|href)="(?!data:)([^"]+)"/g)) {
      await load(
        new URL(link, url).href,
        link.endsWith('.js') ? /^text\/javascript/ : /^(text\/css|image\/)/,
      );
    }
    this.contents.page = runPreload(this.options.webPreferences?.preload ?? '', (channel, ...args) =>
      this.surroundings.invoke({ url, parent: null }, channel, ...args),
    );
  }

  show = () => void (this.visible = true);
  restore = () => void (this.minimized = false);
  isMinimized = () => this.minimized;
  isDestroyed = () => this.destroyed;
}
