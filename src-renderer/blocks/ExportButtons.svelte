<script lang="ts">
  import { FILE_PURPOSES } from '../../shared/files';
  import type { Table } from '../../shared/presentation/blocks';
  import { saveFile } from '../state/choose-file';
  import type { Task } from '../state/task.svelte';

  interface Props {
    /** An image gives the file's bytes in base 64. */
    subject: { table: Table } | { title: string; image: (file: string) => Promise<string> };
    /** The element that names the subject, to tell these buttons from the others on the page. */
    titleId: string;
    task: Task;
  }

  const { subject, titleId, task }: Props = $props();
  const LONGEST_NAME = 80;
  const purpose = $derived('table' in subject ? 'save-table' : 'save-chart');

  async function save(extension: string): Promise<void> {
    // The figures may be refreshed while the dialog is open; what is saved is what was clicked.
    const asked = subject;
    const { title } = 'table' in asked ? asked.table : asked;
    const name = Array.from(title).slice(0, LONGEST_NAME).join('');
    await saveFile(task, purpose, `${name}.${extension}`, async (call, target) =>
      'table' in asked
        ? call('files.saveTable', { ...target, table: asked.table })
        : call('files.saveChart', { ...target, base64: await asked.image(target.file) }),
    );
  }
</script>

{#each FILE_PURPOSES[purpose].extensions as extension (extension)}
  <button
    type="button"
    class="quiet small"
    aria-label="Save as {extension.toUpperCase()}"
    aria-describedby={titleId}
    onclick={() => save(extension)}
  >
    {extension.toUpperCase()}
  </button>
{/each}
