<script lang="ts">
  import { getAbortSignal } from 'svelte';
  import { countOf } from '../../../shared/format';
  import { Notice, TaskStatus } from '../../components';
  import { opened, query, trailHead } from '../../state';
  import type { PdfPage } from './pdf-pages';
  import PreviewPage from './PreviewPage.svelte';

  const preview = query('report.preview', () => ({ project: opened.view.path }), { revision: trailHead });

  async function open(pdf: string, signal: AbortSignal): Promise<PdfPage[]> {
    return (await import('./pdf-pages')).openPdf(pdf, signal);
  }

  const opening = $derived(preview.value ? open(preview.value, getAbortSignal()) : null);
</script>

<TaskStatus task={preview} label="Working out the report" />
{#if opening}
  {#await opening}
    <p class="muted" role="status">Drawing the pages</p>
  {:then pages}
    <p class="small muted">
      {countOf(pages.length, 'page')}. Signing removes the draft marks, and adds the signer.
    </p>
    {#each pages as page, index (page)}<PreviewPage {page} label="Page {index + 1}" />{/each}
  {:catch}
    <Notice tone="warning">The pages could not be drawn here. Save a draft to see them.</Notice>
  {/await}
{/if}
