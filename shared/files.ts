import { PROJECT_EXTENSION } from './project';

export interface FileKind {
  title: string;
  saves: boolean;
  /** Without dots; the first is the default for a new file. Empty where the content decides. */
  extensions: string[];
}

export const FILE_PURPOSES = {
  'open-data': { title: 'Choose a data file', saves: false, extensions: [] },
  'open-project': { title: 'Open a project', saves: false, extensions: [PROJECT_EXTENSION] },
  'open-identity': { title: 'Choose a signing identity', saves: false, extensions: ['p12', 'pfx'] },
  'open-report': { title: 'Choose a report', saves: false, extensions: ['pdf'] },
  'open-audit': {
    title: 'Choose a project or a signed report',
    saves: false,
    extensions: [PROJECT_EXTENSION, 'pdf'],
  },
  'save-project': { title: 'Save the new project', saves: true, extensions: [PROJECT_EXTENSION] },
  'save-identity': { title: 'Save the signing identity', saves: true, extensions: ['p12'] },
  'save-report': { title: 'Save the report', saves: true, extensions: ['pdf'] },
  'save-table': { title: 'Save the table', saves: true, extensions: ['csv', 'xlsx'] },
  'save-chart': { title: 'Save the chart', saves: true, extensions: ['svg', 'png'] },
} satisfies Record<string, FileKind>;

export type FilePurpose = keyof typeof FILE_PURPOSES;

export interface FolderListing {
  folder: string;
  parent: string | null;
  entries: { name: string; path: string; isFolder: boolean }[];
}
