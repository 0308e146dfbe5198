import { existsSync } from 'node:fs';
import { sep } from 'node:path';
import { version } from '../../../package.json';
import type { Handlers } from '../context';

export const appHandlers: Handlers<'app' | 'request'> = {
  'app.info': (_, { host, preferences }) => ({
    version,
    nativeDialogs: host.chooseFile !== null,
    documentsFolder: host.documentsFolder,
    pathSeparator: sep,
    ...preferences.current,
    recentProjects: preferences.current.recentProjects.map((project) => ({
      ...project,
      missing: !existsSync(project.path),
    })),
  }),

  async 'app.setActor'({ name }, { preferences }) {
    await preferences.update({ actor: name });
    return null;
  },

  async 'app.forgetProject'({ project }, { preferences }) {
    await preferences.forgetProject(project);
    return null;
  },

  'request.cancel'({ id }, context) {
    context.cancel(id);
    return null;
  },
};
