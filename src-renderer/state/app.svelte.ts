import type { AppInfo } from '../../shared/methods';
import { call } from '../client';

const NOTICE_MS = 6000;

let info = $state.raw<AppInfo | null>(null);
let notice = $state('');
let noticeTimer: ReturnType<typeof setTimeout> | undefined;

export const app = {
  /** Null only until the core has first answered. */
  get info(): AppInfo | null {
    return info;
  },
  get notice(): string {
    return notice;
  },
};

export async function refreshAppInfo(): Promise<AppInfo> {
  info = await call('app.info', {});
  return info;
}

/** Confirms something that was done, briefly, on screen and to a screen reader. */
export function announce(text: string): void {
  notice = text;
  clearTimeout(noticeTimer);
  noticeTimer = setTimeout(() => (notice = ''), NOTICE_MS);
}
