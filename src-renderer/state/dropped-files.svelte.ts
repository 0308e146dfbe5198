import { PROJECT_EXTENSION } from '../../shared/project';
import { bridge } from '../bridge';
import { announce, app } from './app.svelte';
import { openProject, sessionTask, startProject, verifyReport } from './session.svelte';

type Receiver = (path: string) => void;

let dataReceiver: Receiver | null = null;

/** While the calling component lives, a dropped data file goes to it and does not start a new project. */
export function receiveDroppedData(receiver: Receiver): void {
  $effect(() => {
    dataReceiver = receiver;
    return () => (dataReceiver = null);
  });
}

export async function takeDroppedFile(file: File): Promise<void> {
  const name = file.name.toLowerCase();
  const isProject = name.endsWith(`.${PROJECT_EXTENSION}`);
  if (isProject && !app.info?.nativeDialogs) {
    // Labels would go into the browser's temporary copy, and be lost with it.
    announce('A browser cannot tell where a dropped project is kept. Choose it from its folder.');
    return openProject();
  }
  let path = '';
  await sessionTask.run(async () => {
    path = await bridge.pathOf(file);
  });
  if (path === '') return;
  if (isProject) await openProject(path);
  else if (name.endsWith('.pdf')) await verifyReport(path);
  else if (dataReceiver) dataReceiver(path);
  else await startProject(path);
}
