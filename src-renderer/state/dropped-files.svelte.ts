import { PROJECT_EXTENSION } from '../../shared/project';
import { bridge } from '../bridge';
import { announce, app } from './app.svelte';
import { openProject, sessionTask, startProject, verifyReport } from './session.svelte';

type Receiver = (path: string) => void;

export type DropKind = 'report' | 'project' | 'data';

let dataReceiver: Receiver | null = null;
let everyReceiver: ((kind: DropKind, path: string) => void) | null = null;

/** While the calling component lives, a dropped data file goes to it and does not start a new project. */
export function receiveDroppedData(receiver: Receiver): void {
  $effect(() => {
    dataReceiver = receiver;
    return () => (dataReceiver = null);
  });
}

/** The same for files of every kind, several at once. A project may come as a copy, so it must only be read. */
export function receiveAllDrops(receiver: typeof everyReceiver): void {
  $effect(() => {
    everyReceiver = receiver;
    return () => (everyReceiver = null);
  });
}

function kindOf(file: File): DropKind {
  const name = file.name.toLowerCase();
  return name.endsWith(`.${PROJECT_EXTENSION}`) ? 'project' : name.endsWith('.pdf') ? 'report' : 'data';
}

export async function takeDroppedFiles(files: readonly File[]): Promise<void> {
  if (!everyReceiver) return files[0] && takeDroppedFile(files[0]);
  await sessionTask.run(async () => {
    for (const file of files) {
      const kind = kindOf(file);
      // The browser host keeps no copy under a project's name, lest it be opened and worked in.
      const isCopy = kind === 'project' && !app.info?.nativeDialogs;
      const path = await bridge.pathOf(isCopy ? new File([file], `${file.name} (copy)`) : file);
      everyReceiver?.(kind, path);
    }
  });
}

async function takeDroppedFile(file: File): Promise<void> {
  const kind = kindOf(file);
  if (kind === 'project' && !app.info?.nativeDialogs) {
    // Labels would go into the browser's temporary copy, and be lost with it.
    announce('A browser cannot tell where a dropped project is kept. Choose it from its folder.');
    return openProject();
  }
  let path = '';
  await sessionTask.run(async () => {
    path = await bridge.pathOf(file);
  });
  if (path === '') return;
  if (kind === 'project') await openProject(path);
  else if (kind === 'report') await verifyReport(path);
  else if (dataReceiver) dataReceiver(path);
  else await startProject(path);
}
