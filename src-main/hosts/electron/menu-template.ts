import type { MenuItemConstructorOptions as Item } from 'electron';
import type { AppEvent, MenuCommand } from '../../../shared/messages';
import type { AppInfo, MethodName } from '../../../shared/methods';

export interface MenuState {
  isMac: boolean;
  isPackaged: boolean;
  recentProjects: AppInfo['recentProjects'];
}

const SEPARATOR: Item = { type: 'separator' };

export function menuTemplate(state: MenuState, emit: (event: AppEvent) => void): Item[] {
  const command = (label: string, name: MenuCommand, accelerator?: string): Item => ({
    label,
    ...(accelerator && { accelerator }),
    click: () => emit({ type: 'menu', command: name }),
  });
  const when = (condition: boolean, ...items: Item[]): Item[] => (condition ? items : []);
  const recent = state.recentProjects.map(({ name, path }): Item => ({
    // A single ampersand would mark the next letter as a shortcut, and vanish.
    label: name.replaceAll('&', '&&'),
    toolTip: path,
    click: () => emit({ type: 'open-project', project: path }),
  }));

  return [
    ...when(state.isMac, { role: 'appMenu' }),
    {
      label: '&File',
      submenu: [
        command('&New Project…', 'new-project', 'CmdOrCtrl+N'),
        command('&Open Project…', 'open-project', 'CmdOrCtrl+O'),
        { label: 'Open &Recent', enabled: recent.length > 0, submenu: recent },
        command('&Close Project', 'close-project', 'CmdOrCtrl+W'),
        SEPARATOR,
        command('&Plan an Audit', 'planner'),
        command('&Verify a Report…', 'verify-report'),
        ...when(!state.isMac, SEPARATOR, { role: 'quit', accelerator: 'Ctrl+Q' }),
      ],
    },
    // On macOS, copy and paste work only through this menu.
    { role: 'editMenu' },
    {
      label: '&View',
      submenu: [
        { role: 'resetZoom' },
        // The role's own shortcut is "+", which needs Shift on most keyboards.
        { role: 'zoomIn', accelerator: 'CmdOrCtrl+=' },
        { role: 'zoomIn', visible: false },
        { role: 'zoomOut' },
        SEPARATOR,
        { role: 'togglefullscreen' },
        ...when(!state.isPackaged, SEPARATOR, { role: 'reload' }, { role: 'toggleDevTools' }),
      ],
    },
    // Elsewhere this menu would take Ctrl+W from Close Project.
    ...when(state.isMac, { role: 'windowMenu' }),
    {
      role: 'help',
      submenu: [command('&Glossary', 'glossary', 'F1'), ...when(!state.isMac, SEPARATOR, { role: 'about' })],
    },
  ];
}

/** Electron has no right-click menu of its own. */
export function contextMenuTemplate(target: { isEditable: boolean; selectionText: string }): Item[] {
  if (target.isEditable) return [{ role: 'cut' }, { role: 'copy' }, { role: 'paste' }, { role: 'selectAll' }];
  return target.selectionText === '' ? [] : [{ role: 'copy' }];
}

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
