/** @typedef {{ regex: string, message: string }} Ban */

/** Each layer of src-main, with the layers that it may import. */
const LAYERS = {
  hosts: ['workbench', 'editions', 'jobs', 'store', 'report', 'importing', 'engines', 'stats'],
  workbench: ['editions', 'jobs', 'store', 'report', 'importing', 'engines', 'stats'],
  editions: ['engines', 'stats'],
  jobs: ['engines', 'stats'],
  store: ['engines', 'stats'],
  report: ['engines', 'stats'],
  importing: ['engines', 'stats'],
  engines: ['stats'],
  stats: [],
};

/** Each heavy package, with the folders that may import it. */
const HOMES = {
  electron: ['src-main/hosts/electron'],
  commander: ['src-main/hosts/cli'],
  'better-sqlite3(-node20)?': ['src-main/store'],
  'pdfkit|fontkit|bidi-js|svg-to-pdfkit|@libpdf/core|pkijs|asn1js|dejavu-fonts-ttf|marked': [
    'src-main/report',
  ],
  'csv-parse|yauzl|saxen|hyparquet(-compressors)?': ['src-main/importing'],
  yazl: ['src-main/report'],
  jstat: ['src-main/editions'],
  // A chart is drawn in one place, for the screen and the PDF alike.
  echarts: ['shared/presentation'],
  'svelte|pdfjs-dist': ['src-renderer'],
  'node:(https?|http2|net|tls|dgram|dns)': ['src-main/hosts/browser'],
};

/** Outer folders come before those inside them, because ESLint keeps the last setting that matches. */
const FOLDERS = [
  ...new Set([
    'shared',
    ...Object.keys(LAYERS).map((layer) => `src-main/${layer}`),
    ...Object.values(HOMES).flat(),
  ]),
].sort();

/**
 * @param {string} folder
 * @returns {Ban[]}
 */
function layerBans(folder) {
  const [top, layer] = folder.split('/');
  const otherTops = ['src-main', 'src-renderer', 'test', 'build'].filter((name) => name !== top);
  const bans = [
    { regex: `^(\\.\\./)+(${otherTops.join('|')})/`, message: `${top} may import only shared/.` },
  ];
  if (top !== 'src-main' || ['editions', 'engines', 'stats'].includes(layer)) {
    bans.push({ regex: '^node:', message: `${folder} does not depend on Node.` });
  }
  for (const [name, below] of Object.entries(LAYERS)) {
    const barred = Object.keys(LAYERS).filter((other) => ![name, ...below].includes(other));
    if (top === 'src-main' && name === layer && barred.length > 0) {
      bans.push({
        regex: `^(\\.\\./)+(${barred.join('|')})/`,
        message:
          'Imports run one way: hosts > workbench > editions, jobs, store, report, importing > engines > stats.',
      });
    }
  }
  return bans;
}

/**
 * @param {string} folder
 * @returns {Ban[]}
 */
function packageBans(folder) {
  return Object.entries(HOMES)
    .filter(([, homes]) => !homes.some((home) => `${folder}/`.startsWith(`${home}/`)))
    .map(([names, homes]) => ({
      regex: `^(${names})(/|$)`,
      message: `This package belongs in ${homes.join(', ')}.`,
    }));
}

/** @type {import('eslint').Linter.Config[]} */
export const importRules = FOLDERS.map((folder) => {
  const bans = [...layerBans(folder), ...packageBans(folder)];
  return {
    files: [`${folder}/**/*.{ts,svelte}`],
    rules: {
      'no-restricted-imports': ['error', { patterns: bans }],
      // The rule above does not see import().
      'no-restricted-syntax': [
        'error',
        ...bans.map(({ regex, message }) => ({
          selector: `ImportExpression[source.value=/${regex.replaceAll('/', '\\u002F')}/]`,
          message,
        })),
      ],
    },
  };
});
