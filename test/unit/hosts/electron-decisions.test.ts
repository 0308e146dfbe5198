import { resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import type { MenuItemConstructorOptions as Item } from 'electron';
import { describe, expect, it, vi } from 'vitest';
import { FILE_PURPOSES } from '../../../shared/files';
import { filtersFor, withExtension } from '../../../src-main/hosts/electron/file-dialogs';
import { projectInArguments } from '../../../src-main/hosts/electron/launch-arguments';
import {
  changesRecentProjects,
  contextMenuTemplate,
  menuTemplate,
  type MenuState,
} from '../../../src-main/hosts/electron/menu-template';
import { isLocalRequest, isPageAddress } from '../../../src-main/hosts/electron/page-address';

vi.mock('electron', () => ({}));

describe('addresses', () => {
  it.each([
    ['app://evenhand/', true, true],
    ['app://evenhand/assets/page.js?x#y', true, true],
    ['blob:app://evenhand/1', false, true],
    ['data:image/svg+xml,<svg/>', false, true],
    ['app://evenhand.example/', false, false],
    ['app://evenhand@other/', false, false],
    ['file:///index.html', false, false],
    ['https://evenhand/', false, false],
    ['ws://127.0.0.1/', false, false],
    ['', false, false],
  ])('%s: the page %s, local %s', (address, page, local) => {
    expect([isPageAddress(address), isLocalRequest(address)]).toEqual([page, local]);
  });
});

describe('projectInArguments', () => {
  const folder = resolve('cases');
  const project = resolve(folder, 'an audit.evenhand');

  it.each([
    [['evenhand', 'an audit.evenhand'], project],
    [['electron', '--no-sandbox', '.', project, '--original-process-start-time=1'], project],
    [['evenhand', pathToFileURL(project).href], project],
    [['evenhand', 'OLD.EVENHAND'], resolve(folder, 'OLD.EVENHAND')],
    [['/opt/org.evenhand', '--user-data-dir=/home/.evenhand', 'loans.csv'], null],
  ])('reads %j', (argv, expected) => {
    expect(projectInArguments(argv, folder)).toBe(expected);
  });
});

describe('file dialogs', () => {
  it('complete a name that lacks a fitting extension', () => {
    const names = ['gaps', 'gaps.XLSX', 'gaps v1.2'];
    expect(names.map((name) => withExtension(name, FILE_PURPOSES['save-table']))).toEqual([
      'gaps.csv',
      'gaps.XLSX',
      'gaps v1.2.csv',
    ]);
  });

  it('offer each format for saving, and any file for opening', () => {
    const offered = (purpose: keyof typeof FILE_PURPOSES) =>
      filtersFor(FILE_PURPOSES[purpose]).map(({ extensions }) => extensions);
    expect(offered('save-chart')).toEqual([['svg'], ['png']]);
    expect(offered('open-identity')).toEqual([['p12', 'pfx'], ['*']]);
    expect(offered('open-data')).toEqual([]);
  });
});

describe('menus', () => {
  const flatten = (items: Item[]): Item[] =>
    items.flatMap((item) => [item, ...flatten((item.submenu as Item[] | undefined) ?? [])]);
  const itemsOf = (state: Partial<MenuState>, emit = vi.fn()) =>
    flatten(menuTemplate({ isMac: false, isPackaged: true, recentProjects: [], ...state }, emit));
  const rolesOf = (state: Partial<MenuState>) => itemsOf(state).map(({ role }) => role);

  it('send every command, under shortcuts that do not clash', () => {
    const emit = vi.fn();
    const items = itemsOf({}, emit);
    for (const { click } of items) (click as (() => void) | undefined)?.();
    expect(emit.mock.calls.map(([event]) => event.command).sort()).toEqual([
      'close-project',
      'glossary',
      'new-project',
      'open-project',
      'planner',
      'verify-report',
    ]);
    const shortcuts = items.flatMap(({ accelerator }) => accelerator ?? []);
    expect(new Set(shortcuts).size).toBe(shortcuts.length);
  });

  it('follow each platform, and keep the developer tools out of an installed app', () => {
    expect(rolesOf({ isMac: true })).toEqual(expect.arrayContaining(['appMenu', 'editMenu', 'windowMenu']));
    expect(rolesOf({ isMac: true })).not.toContain('quit');
    expect(rolesOf({})).toContain('quit');
    expect(rolesOf({})).not.toContain('toggleDevTools');
    expect(rolesOf({ isPackaged: false })).toContain('toggleDevTools');
  });

  it("keep an ampersand in a project's name", () => {
    const recentProjects = [{ name: 'R&D', path: '/R&D.evenhand', openedAt: '' }];
    expect(itemsOf({ recentProjects }).map(({ label }) => label)).toContain('R&&D');
  });

  it('offer on a right click only what can be done', () => {
    expect(contextMenuTemplate({ isEditable: true, selectionText: '' })).toContainEqual({ role: 'paste' });
    expect(contextMenuTemplate({ isEditable: false, selectionText: 'gap' })).toEqual([{ role: 'copy' }]);
    expect(contextMenuTemplate({ isEditable: false, selectionText: '' })).toEqual([]);
  });

  it('are rebuilt only after a request that changes the recent projects', () => {
    const requests = ['{"method":"project.open"}', '{"method":"labels.record"}', 'null', '{'];
    expect(requests.map(changesRecentProjects)).toEqual([true, false, false, false]);
  });
});
