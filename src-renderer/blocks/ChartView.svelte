<script lang="ts">
  import type { Chart } from '../../shared/presentation/charts/chart';
  import { chartHeight } from '../../shared/presentation/charts/chart-option';
  import { chartTable } from '../../shared/presentation/charts/chart-table';
  import { drawChart } from '../../shared/presentation/charts/draw-chart';
  import { theme } from '../state/theme.svelte';
  import ExhibitHead from './ExhibitHead.svelte';
  import TableBody from './TableBody.svelte';

  /** Enough for print at the width of a page. */
  const PNG_SCALE = 3;

  function base64Of(text: string): string {
    return btoa(Array.from(new TextEncoder().encode(text), (byte) => String.fromCharCode(byte)).join(''));
  }

  async function pngOf(svgBase64: string): Promise<string> {
    const image = new Image();
    image.src = `data:image/svg+xml;base64,${svgBase64}`;
    await image.decode();
    const canvas = document.createElement('canvas');
    canvas.width = image.naturalWidth * PNG_SCALE;
    canvas.height = image.naturalHeight * PNG_SCALE;
    canvas.getContext('2d')?.drawImage(image, 0, 0, canvas.width, canvas.height);
    return canvas.toDataURL('image/png').split(',')[1];
  }

  /** The bytes of a chart's file, in base 64: PNG or SVG, as the file's name asks. */
  async function chartFile(chart: Chart, fileName: string): Promise<string> {
    const svg = base64Of(standaloneSvg(chart));
    return /\.png$/i.test(fileName) ? pngOf(svg) : svg;
  }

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
