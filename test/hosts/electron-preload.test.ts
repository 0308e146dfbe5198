import { describe, expect, it, vi } from 'vitest';
import { CALL_CHANNEL, EVENT_CHANNEL } from '../../src-main/hosts/electron/page-address';
import type { Bridge } from '../../shared/messages';
import { builtPath } from '../support/built';
import { runPreload } from './fake-electron/sandboxed-preload';

function load() {
  const invoke = vi.fn(async () => 'reply');
  const { window, receive } = runPreload(builtPath('main/preload.cjs'), invoke);
  return { window, receive, invoke, bridge: window.evenhand as Bridge<object> };
}

describe('the built preload, in a bare context', () => {
  it('exposes three functions and nothing else', () => {
    const { window, bridge } = load();
    expect(Object.keys(window)).toEqual(['evenhand']);
    expect(Object.keys(bridge).sort()).toEqual(['call', 'onEvent', 'pathOf']);
  });

  it('sends a request on its one channel, whatever else the page passes', async () => {
    const { bridge, invoke } = load();
    expect(await Reflect.apply(bridge.call, null, ['request', 'more'])).toBe('reply');
    expect(invoke.mock.calls).toEqual([[CALL_CHANNEL, 'request']]);
  });

  it('keeps early events for the first listener, and passes on nothing but their text', () => {
    const { bridge, receive } = load();
    const [first, second] = [vi.fn(), vi.fn()];
    receive(EVENT_CHANNEL, 'early');
    bridge.onEvent(first);
    bridge.onEvent(second);
    receive(EVENT_CHANNEL, 'late');
    expect(first.mock.calls).toEqual([['early'], ['late']]);
    expect(second.mock.calls).toEqual([['late']]);
  });

  it("asks webUtils for a dropped file's path", async () => {
    expect(await load().bridge.pathOf({ onDisk: '/cases/loans.csv' })).toBe('/cases/loans.csv');
  });
});
