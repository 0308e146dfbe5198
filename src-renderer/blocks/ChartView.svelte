<script lang="ts">
  import type { Chart } from '../../shared/presentation/charts/chart';
  import { chartHeight } from '../../shared/presentation/charts/chart-option';
  import { chartTable } from '../../shared/presentation/charts/chart-table';
  import { drawChart } from '../../shared/presentation/charts/draw-chart';
  import { theme } from '../state';
  import ExhibitHead from './ExhibitHead.svelte';
  import TableBody from './TableBody.svelte';

  interface Props {
    chart: Chart;
    /** The chart before it has just said the same. */
    repeatsCaption?: boolean;
  }

  const { chart, repeatsCaption = false }: Props = $props();

  let showsTable = $state(false);
  let width = $state(0);
  const table = $derived(showsTable ? chartTable(chart) : null);

  function draw(element: HTMLElement): (() => void) | undefined {
    if (width === 0) return undefined;
    const drawing = drawChart(element, chart, theme.current, width);
    return () => drawing.dispose();
  }
</script>

<figure class="stack tight" aria-label={chart.title}>
  <ExhibitHead subject={table ?? chart}>
    {#snippet children(id)}
      <button type="button" class="quiet" aria-describedby={id} onclick={() => (showsTable = !showsTable)}>
        {table ? 'Show chart' : 'Show table'}
      </button>
    {/snippet}
  </ExhibitHead>
  {#if table}
    <TableBody {table} />
  {:else}
    <div
      class="plot"
      role="img"
      aria-label={chart.title}
      style:height="{chartHeight(chart)}px"
      bind:clientWidth={width}
    >
      <div class="drawing" {@attach draw}></div>
    </div>
  {/if}
  <figcaption class={repeatsCaption ? 'visually-hidden' : 'small muted'}>{chart.caption}</figcaption>
</figure>

<style>
  .plot {
    position: relative;
  }

  /* Out of the flow, so that the last drawing's width never holds the page open. */
  .plot > .drawing {
    position: absolute;
    inset: 0;
  }
</style>
