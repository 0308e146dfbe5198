import { contextBridge, ipcRenderer, webUtils } from 'electron';
import type { Bridge } from '../../../shared/messages';
import { BRIDGE_NAME, createEventInbox } from '../../../shared/transport';
import { CALL_CHANNEL, EVENT_CHANNEL } from './page-address';

const inbox = createEventInbox();
// The first argument leads back to ipcRenderer, so the page never sees it.
ipcRenderer.on(EVENT_CHANNEL, (_source, event: string) => inbox.deliver(event));

const bridge: Bridge<File> = {
  call: (request) => ipcRenderer.invoke(CALL_CHANNEL, request),
  onEvent: inbox.listen,
  pathOf: async (file) => webUtils.getPathForFile(file),
};
contextBridge.exposeInMainWorld(BRIDGE_NAME, bridge);
