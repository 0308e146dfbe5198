import { app } from './app.svelte';

const separator = (): string => app.info?.pathSeparator ?? '/';

// Windows takes either slash, whereas elsewhere a backslash may be part of a name.
const lastSeparator = (path: string): number =>
  Math.max(path.lastIndexOf('/'), path.lastIndexOf(separator()));

export function fileNameOf(path: string): string {
  return path.slice(lastSeparator(path) + 1);
}

/** With its closing separator, so that a root folder keeps a name. */
export function folderOf(path: string): string {
  return path.slice(0, lastSeparator(path) + 1);
}

/** `name` may itself be a whole path. */
export function pathWithin(folder: string, name: string): string {
  if (/^([\\/]|[a-z]:[\\/])/i.test(name)) return name;
  return folder.endsWith(separator()) ? folder + name : folder + separator() + name;
}
