import type { MethodName } from '../../../shared/methods';

const CHANGING_METHODS: readonly unknown[] = [
  'project.create',
  'project.createSample',
  'project.open',
  'app.forgetProject',
] satisfies MethodName[];

/** Whether the Open Recent menu is out of date once this request has been answered. */
export function changesRecentProjects(request: string): boolean {
  try {
    return CHANGING_METHODS.includes(JSON.parse(request).method);
  } catch {
    return false;
  }
}
