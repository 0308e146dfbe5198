<script lang="ts">
  import { takeDroppedFiles } from '../state';

  let dragging = $state(false);

  const carriesFiles = (event: DragEvent): boolean => event.dataTransfer?.types.includes('Files') ?? false;

  function hover(event: DragEvent): void {
    if (!carriesFiles(event)) return;
    event.preventDefault();
    dragging = true;
  }

  function drop(event: DragEvent): void {
    if (!carriesFiles(event)) return;
    event.preventDefault();
    dragging = false;
    void takeDroppedFiles([...(event.dataTransfer?.files ?? [])]);
  }
</script>

<svelte:window
  ondragover={hover}
  ondrop={drop}
  ondragleave={(event) => (dragging = event.relatedTarget !== null && dragging)}
/>

{#if dragging}
  <div><p class="card">Drop a data file, a project or a report</p></div>
{/if}

<style>
  div {
    position: fixed;
    inset: var(--space-3);
    z-index: 3;
    display: grid;
    place-items: center;
    border: 2px dashed var(--accent);
    border-radius: var(--radius);
    background: color-mix(in srgb, var(--accent-soft) 80%, transparent);
    font-size: var(--text-large);
    pointer-events: none;
  }
</style>
