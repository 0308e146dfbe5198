import { resolve } from 'node:path';
import { OpenProject } from './open-project';

/** A project of millions of rows holds a few hundred megabytes, and a browser tab can vanish without closing it. */
const MOST_KEPT_OPEN = 4;

/** The open projects, by path. */
export class OpenProjects {
  private readonly projects = new Map<string, OpenProject>();

  constructor(private readonly onReload: (path: string) => void) {}

  /** Opened if need be, and up to date with its file. */
  get(path: string): OpenProject {
    const key = resolve(path);
    const project = this.projects.get(key) ?? new OpenProject(key);
    // A Map keeps its order of insertion, so the least recently used come first.
    this.projects.delete(key);
    this.projects.set(key, project);
    for (const stale of [...this.projects.keys()].slice(0, -MOST_KEPT_OPEN)) this.close(stale);
    const { reloads } = project;
    project.refresh();
    if (project.reloads !== reloads) this.onReload(key);
    return project;
  }

  close(path: string): void {
    const key = resolve(path);
    this.projects.get(key)?.close();
    this.projects.delete(key);
  }

  closeAll(): void {
    for (const path of [...this.projects.keys()]) this.close(path);
  }
}
