import { existsSync, mkdirSync, readFileSync } from 'node:fs';
import { userInfo } from 'node:os';
import { join, parse } from 'node:path';
import { z } from 'zod';
import { SAMPLES, type ProjectView, type Sample } from '../../shared/project';
import { writeWhole } from '../store/whole-file';

const knownProject = z.object({
  path: z.string(),
  name: z.string(),
  openedAt: z.string(),
  id: z.string().optional(),
  sample: z.enum(SAMPLES).optional().catch(undefined),
});

// Loose, so that an older version keeps what a newer one has stored.
const storedSchema = z.looseObject({
  actor: z.string().nullable().catch(null),
  recentProjects: z.array(knownProject).catch([]),
  lastIdentity: z.string().nullable().catch(null),
});

type Stored = z.output<typeof storedSchema>;

function accountName(): string {
  try {
    return userInfo().username;
  } catch {
    // Containers often run under a user that has no name.
    return 'unknown';
  }
}

/** Conveniences only: an audit goes on if they cannot be read or saved. */
export class Preferences {
  private stored: Stored = storedSchema.parse({});
  private saving: Promise<void> = Promise.resolve();

  constructor(private readonly folder: string | null) {
    if (folder === null) return;
    try {
      this.stored = storedSchema.parse(JSON.parse(readFileSync(join(folder, 'preferences.json'), 'utf8')));
    } catch {
      // There are none before the first use.
    }
  }

  get current(): Pick<Stored, 'recentProjects' | 'lastIdentity'> & { actor: string } {
    const { actor, recentProjects, lastIdentity } = this.stored;
    return { actor: actor ?? accountName(), recentProjects, lastIdentity };
  }

  update(change: Partial<Stored>): Promise<void> {
    this.stored = { ...this.stored, ...change };
    this.saving = this.saving.then(() => this.save()).catch(() => undefined);
    return this.saving;
  }

  /** One that has moved takes the place of its old entry. */
  rememberProject({ path, id }: Pick<ProjectView, 'path' | 'id'>, made?: Sample): Promise<void> {
    const { recentProjects } = this.stored;
    const sample = made ?? recentProjects.find((project) => project.id === id)?.sample;
    const latest = { path, name: parse(path).name, openedAt: new Date().toISOString(), id, sample };
    const others = this.projectsBut(path).filter((project) => project.id !== id || existsSync(project.path));
    return this.update({ recentProjects: [latest, ...others] });
  }

  moveProject(from: string, path: string): Promise<void> {
    const moved = { path, name: parse(path).name };
    return this.update({
      recentProjects: this.projectsBut(path).map((project) =>
        project.path === from ? { ...project, ...moved } : project,
      ),
    });
  }

  forgetProject(path: string): Promise<void> {
    return this.update({ recentProjects: this.projectsBut(path) });
  }

  private projectsBut(path: string): Stored['recentProjects'] {
    return this.stored.recentProjects.filter((project) => project.path !== path);
  }

  private async save(): Promise<void> {
    if (this.folder === null) return;
    mkdirSync(this.folder, { recursive: true });
    await writeWhole(
      { file: join(this.folder, 'preferences.json'), overwrite: true },
      JSON.stringify(this.stored),
    );
  }
}
