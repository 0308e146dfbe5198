import type { UnusableRow } from '../../../shared/population';
import { listUnusable } from '../../importing/unusable-rows';
import { readProject, requireSettings } from './project-reader';

export function unusableRows({ project, most }: { project: string; most: number }): Promise<UnusableRow[]> {
  return readProject(project, ({ rows, history }) => {
    const found: UnusableRow[] = [];
    for (const row of listUnusable(rows, requireSettings(history))) if (found.push(row) >= most) break;
    return found;
  });
}
