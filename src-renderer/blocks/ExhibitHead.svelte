<script lang="ts">
  import type { Snippet } from 'svelte';
  import { FILE_PURPOSES } from '../../shared/files';
  import type { Table } from '../../shared/presentation/blocks';
  import type { Chart } from '../../shared/presentation/charts/chart';
  import { forSpreadsheet } from '../../shared/presentation/spreadsheet';
  import { TaskStatus } from '../components';
  import { saveFile, Task } from '../state';
  import { chartFile } from './chart-file';

  /** The title of a table or a chart, with the buttons that save it. */
  interface Props {
    subject: Table | Chart;
    /** Further buttons. Each is described by the title, whose id this is, to tell it from the others on the page. */
    children?: Snippet<[titleId: string]>;
  }

  const { subject, children }: Props = $props();
  const id = $props.id();
  const LONGEST_NAME = 80;
  const purpose = $derived('form' in subject ? 'save-chart' : 'save-table');
  const saving = new Task();

  async function save(extension: string): Promise<void> {
    // The figures may be refreshed while the dialog is open; what is saved is what was clicked.
    const asked = subject;
    const name = Array.from(asked.title).slice(0, LONGEST_NAME).join('');
    await saveFile(saving, purpose, `${name}.${extension}`, async (call, target) =>
      'form' in asked
        ? call('files.saveChart', { ...target, base64: await chartFile(asked, target.file) })
        : call('files.saveTable', { ...target, table: forSpreadsheet(asked) }),
    );
  }
</script>

<div class="row spread">
  <strong {id}>{subject.title}</strong>
  <div class="row small" style:gap="0">
    {@render children?.(id)}
    {#each FILE_PURPOSES[purpose].extensions as extension (extension)}
      {const format = $derived(extension.toUpperCase())}
      <button
        type="button"
        class="quiet"
        aria-label="Save as {format}"
        aria-describedby={id}
        onclick={() => save(extension)}
      >
        {format}
      </button>
    {/each}
  </div>
</div>
<TaskStatus task={saving} label="Saving" />
