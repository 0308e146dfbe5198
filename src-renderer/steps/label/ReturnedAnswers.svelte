<script lang="ts">
  import { outcomeText } from '../../../shared/presentation/terms';
  import { Card } from '../../components';
  import { chooseFile, opened } from '../../state';
  import type { Second } from './label-queue.svelte';
  import ReturnedPreview, { type ReturnedFile } from './ReturnedPreview.svelte';

  interface Props {
    title: string;
    /** The file of answers under review. */
    returned: ReturnedFile | null;
    second?: Second;
    primary?: boolean;
  }

  let { title, returned = $bindable(), second, primary = false }: Props = $props();
  const { mapping } = $derived(opened.settings);

  async function choose(): Promise<void> {
    const chosen = await chooseFile('open-data');
    if (chosen) returned = { file: chosen.file, isCopy: false };
  }
</script>

<Card
  {title}
  hint="In the outcome column: {mapping.kind === 'binary'
    ? `“yes” (${outcomeText('positive', mapping)}), “no”, “pending”`
    : 'the true class'} or “not found”. You see a preview, and a file is recorded whole or not at all."
>
  {#if returned === null}
    <div class="row">
      <button class={{ primary }} onclick={choose}>Choose returned file…</button>
      <span class="small muted">or drop it here</span>
    </div>
  {:else}
    {#key returned}
      <ReturnedPreview {...returned} {second} onreplace={choose} ondone={() => (returned = null)} />
    {/key}
  {/if}
</Card>
