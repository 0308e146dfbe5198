import { statSync } from 'node:fs';
import { isFullyLabelled, type Sample } from '../engines/input';
import type { EngineTasks } from './engine-tasks';

const SMALL_FILE_BYTES = 4 * 2 ** 20;
const FEW_CELLS = 2000;

/** One that cannot be read counts as small: whatever reads it soon says why. */
export function isSmallFile(file: string): boolean {
  try {
    return statSync(file).size < SMALL_FILE_BYTES;
  } catch {
    return true;
  }
}

function isSoonCounted(sample: Sample): boolean {
  return sample.pool.cells.length < FEW_CELLS && isFullyLabelled(sample);
}

/** When a task ends in about a second, so that an engine's start would be much of its time and none need be killed. */
export const IS_BRIEF: {
  [Name in keyof EngineTasks]?: (input: Parameters<EngineTasks[Name]>[0]) => boolean;
} = {
  importFile: ({ file }) => isSmallFile(file),
  findDataFault: isSmallFile,
  readReturnedFile: ({ project, file }) => isSmallFile(project) && isSmallFile(file),
  previewColumns: isSmallFile,
  hmdaSettings: isSmallFile,
  describeScore: ({ project }) => isSmallFile(project),
  binRows: ({ project }) => isSmallFile(project),
  results: ({ edition, samples }) => edition > 1 && (samples as Sample[]).every(isSoonCounted),
};
