<script lang="ts" module>
  // The auditee's files and the auditor's own work are seldom kept together.
  const lastFolders: { data?: string; work?: string } = {};
</script>

<script lang="ts">
  import { untrack } from 'svelte';
  import { FILE_PURPOSES, type FileKind, type FolderListing } from '../../shared/files';
  import type { Call } from '../client';
  import { Dialog, Icon, Notice, TaskStatus, TextField } from '../components';
  import { app, fileNameOf, folderOf, pathWithin, Task, type ChosenFile, type FileQuestion } from '../state';

  /** Stands in for the system's file dialog in a browser, which cannot tell the core a path. */
  interface Props {
    question: FileQuestion;
    onanswer: (chosen: ChosenFile | null) => void;
  }

  const { question, onanswer }: Props = $props();
  const { purpose, suggestedName } = untrack(() => question);
  const { title, saves, extensions }: FileKind = FILE_PURPOSES[purpose];
  const folderKind = purpose === 'open-data' ? 'data' : 'work';
  const documents = app.info?.documentsFolder ?? '/';

  const listing = new Task<FolderListing>();
  let name = $state(suggestedName);
  /** The typed name that was found to be taken, and the file that has it. */
  let taken = $state<{ name: string; file: string } | null>(null);
  let entries: HTMLElement;

  type Entry = FolderListing['entries'][number];

  const list = (ask: Call, folder: string): Promise<FolderListing> => ask('files.list', { purpose, folder });
  void listing.run((ask) =>
    list(ask, lastFolders[folderKind] ?? documents).catch(() => list(ask, documents)),
  );

  async function browse(folder: string): Promise<void> {
    taken = null;
    if (await listing.run((ask) => list(ask, folder))) entries.focus();
  }

  function finish(file: string, overwrite: boolean): void {
    lastFolders[folderKind] = folderOf(file);
    onanswer({ file, overwrite });
  }

  function pick(entry: Entry): void {
    if (entry.isFolder) void browse(entry.path);
    else if (saves) name = entry.name;
    else finish(entry.path, false);
  }

  function withExtension(file: string): string {
    const hasOne = extensions.some((extension) => file.toLowerCase().endsWith(`.${extension}`));
    return hasOne || !saves ? file : `${file}.${extensions[0]}`;
  }

  async function submit(): Promise<void> {
    // Windows copies a path with quotation marks around it.
    const typed = pathWithin(listing.value?.folder ?? documents, name.trim().replace(/^"(.*)"$/, '$1'));
    const parent = await listing.run((ask) => list(ask, folderOf(typed)));
    if (!parent) return;
    const entryOf = (path: string): Entry | undefined =>
      parent.entries.find((entry) => entry.name === fileNameOf(path));
    if (['', '.', '..'].includes(fileNameOf(typed)) || entryOf(typed)?.isFolder) {
      name = suggestedName;
      return browse(typed);
    }
    const file = withExtension(typed);
    if (saves && entryOf(file)) taken = { name, file };
    else finish(file, false);
  }
</script>

<Dialog {title} submitLabel={saves ? 'Save' : 'Open'} wide onclose={() => onanswer(null)} onsubmit={submit}>
  <TextField
    label="File name or path"
    hint={saves && extensions.length > 1
      ? `The ending decides the format: .${extensions.join(' or .')}`
      : undefined}
    required
    bind:value={name}
  />
  <div class="stack tight">
    <div class="row">
      <button
        type="button"
        disabled={!listing.value?.parent}
        onclick={() => browse(listing.value?.parent ?? documents)}
      >
        <Icon name="up" /> Up
      </button>
      <button type="button" onclick={() => browse(documents)}>Documents</button>
      <code class="grow">{listing.value?.folder}</code>
    </div>
    <ul class="plain-list" aria-label="Folder contents" tabindex="-1" bind:this={entries}>
      {#each listing.value?.entries ?? [] as entry (entry.path)}
        <li>
          <button
            type="button"
            class={['entry', { muted: saves && !entry.isFolder }]}
            onclick={() => pick(entry)}
          >
            <Icon name={entry.isFolder ? 'folder' : 'file'} />
            {entry.name}
            {#if entry.isFolder}<span class="visually-hidden">(folder)</span>{/if}
          </button>
        </li>
      {:else}
        <li class="muted empty">{listing.busy ? '' : 'Nothing of this kind is in this folder.'}</li>
      {/each}
    </ul>
  </div>
  <TaskStatus task={listing} label="Reading the folder" />
  {#if taken?.name === name}
    {const { file } = $derived(taken)}
    <div role="alert">
      <Notice tone="warning">
        A file of this name is already there. Replacing it cannot be undone.
        <!-- Not the form's button, so that a second Enter or click cannot press it. -->
        {#snippet actions()}<button type="button" onclick={() => finish(file, true)}>
            Replace
          </button>{/snippet}
      </Notice>
    </div>
  {/if}
</Dialog>

<style>
  ul {
    position: relative;
    height: min(16rem, 36vh);
    padding: var(--space-1);
    overflow: auto;
    border: 1px solid var(--line);
    border-radius: var(--radius);
  }

  .entry {
    width: 100%;
    min-height: 1.75rem;
    padding-block: 0;
    outline-offset: -2px;
  }

  .empty {
    padding: var(--space-3);
  }
</style>
