<script lang="ts">
  import { comparisonBlocks } from '../../shared/presentation/next-year';
  import Blocks from '../blocks/Blocks.svelte';
  import { Card, Page, TaskStatus } from '../components';
  import { chooseFile, fileNameOf, project, query } from '../state';

  const SIDES = [
    ['old', 'earlier'],
    ['new', 'later'],
  ] as const;

  const files = $state({ old: null as string | null, new: project.view?.audit ? project.view.path : null });
  const comparison = query('audits.compare', () =>
    files.old === null || files.new === null ? null : { old: files.old, new: files.new },
  );

  async function choose(side: keyof typeof files): Promise<void> {
    const chosen = await chooseFile('open-audit');
    if (!chosen) return;
    // The file may have changed since it was last read.
    if (chosen.file === files[side]) comparison.retry();
    files[side] = chosen.file;
  }
</script>

<Page
  title="Compare two audits"
  purpose="Set each finding beside last time’s, with an interval for the change."
>
  <div class="card fields">
    {#each SIDES as [side, word] (side)}
      {const file = $derived(files[side])}
      <div class="stack tight">
        <h2>The {word} audit</h2>
        <p class={{ muted: file === null }} title={file}>
          {file === null ? 'A project, or a signed report.' : fileNameOf(file)}
        </p>
        <div>
          <button class={{ primary: file === null }} onclick={() => choose(side)}>
            Choose the {word} audit…
          </button>
        </div>
      </div>
    {/each}
  </div>
  <TaskStatus task={comparison} label="Working out both audits" />
  {#if comparison.fresh}
    <Card title="What changed"><Blocks blocks={comparisonBlocks(comparison.fresh)} /></Card>
  {/if}
</Page>
