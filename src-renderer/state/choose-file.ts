import { FILE_PURPOSES, type FilePurpose } from '../../shared/files';
import { call, type Call } from '../client';
import { announce, app } from './app.svelte';
import { Prompt } from './prompt.svelte';
import type { Task } from './task.svelte';

/** Spreads into the parameters of any method that writes a file. */
export interface ChosenFile {
  file: string;
  /** The auditor has agreed that a file of this name may be replaced. */
  overwrite: boolean;
}

export interface FileQuestion {
  purpose: FilePurpose;
  suggestedName: string;
}

export const filePrompt = new Prompt<FileQuestion, ChosenFile>();

/** The system's dialog where there is one, and the page's own otherwise. Null if dismissed. */
export async function chooseFile(purpose: FilePurpose, suggestedName = ''): Promise<ChosenFile | null> {
  // A suggestion is often made from the auditor's own words, which may hold what no file name can.
  const question = { purpose, suggestedName: suggestedName.replace(/[\\/:*?"<>|]+/g, ' ') };
  if (!app.info?.nativeDialogs) return filePrompt.ask(question);
  const file = await call('files.choose', question);
  return file === null ? null : { file, overwrite: FILE_PURPOSES[purpose].saves };
}

/** Asks where, writes there as a task, and confirms it. */
export async function saveFile(
  task: Task,
  purpose: FilePurpose,
  suggestedName: string,
  write: (ask: Call, target: ChosenFile) => Promise<unknown>,
): Promise<void> {
  const target = await chooseFile(purpose, suggestedName);
  if (!target) return;
  // A task's next run cancels its last, and both files are wanted.
  await task.finished;
  await task.run(async (ask) => {
    await write(ask, target);
    announce(`Saved ${target.file}`);
  });
}
