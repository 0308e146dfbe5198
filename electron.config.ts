import type { Configuration } from 'electron-builder';
import { onlyBundled } from './build/packages';
import { PROJECT_EXTENSION } from './shared/project';

/** A deb must name a home page and an address. These are reserved names that lead nowhere: replace them to publish. */
const PUBLISHER = {
  name: 'Evenhand',
  email: 'evenhand@example.org',
  homepage: 'https://example.org/evenhand',
};

/** Packages that carry far more than the app loads. */
const UNUSED_FILES = [
  ...onlyBundled().map((name) => `!**/node_modules/${name}/**`),
  // Electron's Node-API is new enough for the main driver.
  '!node_modules/better-sqlite3-node20/**',
  '!node_modules/better-sqlite3/{deps,src,build}/**',
  '!node_modules/node-addon-api/**',
  '!node_modules/dejavu-fonts-ttf/ttf/!(DejaVuSansCondensed|DejaVuSansCondensed-Bold).ttf',
  '!node_modules/dejavu-fonts-ttf/*.txt',
  '!node_modules/@expo-google-fonts/*/!(400Regular)/*.{ttf,png}',
  '!node_modules/@expo-google-fonts/**/*.png',
  '!node_modules/pdfkit/js/pdfkit.{standalone.js,browser.mjs}',
  '!**/*.{map,ts,mts,cts}',
];

/** A platform's list of files replaces the common one, so each gets the whole list. */
function filesFor(platform: 'linux' | 'win32' | 'darwin'): string[] {
  return ['out/**', ...UNUSED_FILES, `!node_modules/better-sqlite3/prebuilds/!(${platform}-\${arch}).node`];
}

export default {
  appId: 'org.example.evenhand',
  directories: { output: 'release', buildResources: 'build' },
  extraMetadata: {
    author: { name: PUBLISHER.name, email: PUBLISHER.email },
    homepage: PUBLISHER.homepage,
    desktopName: 'evenhand-desktop.desktop',
  },
  icon: 'src-renderer/icon.svg',
  publish: null,
  // SQLite comes as Node-API binaries, which load in Electron as they are, but not from inside an archive.
  npmRebuild: false,
  asarUnpack: ['node_modules/better-sqlite3/**'],
  electronLanguages: ['en'],
  electronFuses: {
    runAsNode: false,
    enableNodeOptionsEnvironmentVariable: false,
    enableNodeCliInspectArguments: false,
    grantFileProtocolExtraPrivileges: false,
    enableEmbeddedAsarIntegrityValidation: true,
    onlyLoadAppFromAsar: true,
    // The app keeps no cookies, and encrypting them would ask for the user's keychain.
    enableCookieEncryption: false,
    // Changing a fuse breaks the signature that Apple silicon demands of every program.
    resetAdHocDarwinSignature: true,
  },
  fileAssociations: [
    {
      ext: PROJECT_EXTENSION,
      name: 'Evenhand project',
      description: 'Evenhand project',
      mimeType: 'application/x-evenhand',
      role: 'Editor',
    },
  ],
  linux: {
    target: ['AppImage', 'deb'],
    files: filesFor('linux'),
    // The deb puts this on the PATH, where the command line is already `evenhand`.
    executableName: 'evenhand-desktop',
    category: 'Office',
    syncDesktopName: true,
  },
  // Left unset, this would be --no-sandbox.
  appImage: { executableArgs: [] },
  win: { target: ['nsis', 'portable'], files: filesFor('win32') },
  nsis: { oneClick: false, allowToChangeInstallationDirectory: true },
  mac: { target: ['dmg'], files: filesFor('darwin'), category: 'public.app-category.business' },
} satisfies Configuration;
