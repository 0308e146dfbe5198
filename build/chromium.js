import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';

const PROGRAM_NAMES = [
  'chromium',
  'chromium-browser',
  'google-chrome',
  'google-chrome-stable',
  'microsoft-edge',
];

/** @returns {string[]} */
function usualPlaces() {
  const { PATH = '', PROGRAMFILES, LOCALAPPDATA } = process.env;
  const windowsFolders = [PROGRAMFILES, process.env['PROGRAMFILES(X86)'], LOCALAPPDATA].filter(
    (folder) => folder !== undefined,
  );
  return [
    ...PROGRAM_NAMES.flatMap((name) => PATH.split(delimiter).map((folder) => join(folder, name))),
    ...['Chromium', 'Google Chrome', 'Microsoft Edge'].map(
      (name) => `/Applications/${name}.app/Contents/MacOS/${name}`,
    ),
    ...['Google/Chrome/Application/chrome.exe', 'Microsoft/Edge/Application/msedge.exe'].flatMap((file) =>
      windowsFolders.map((folder) => join(folder, file)),
    ),
  ];
}

/**
 * The browser that EVENHAND_CHROMIUM names, or else one that is installed on this system.
 * @returns {string | undefined}
 */
export function findSystemChromium() {
  return process.env.EVENHAND_CHROMIUM || usualPlaces().find((file) => existsSync(file));
}
