<script lang="ts">
  import type { Block } from '../../shared/presentation/blocks';
  import { Notice } from '../components';
  import ChartView from './ChartView.svelte';
  import ExhibitHead from './ExhibitHead.svelte';
  import Headlines from './Headlines.svelte';
  import TableBody from './TableBody.svelte';

  /** Headings are of the third level, so blocks belong inside a card. */
  interface Props {
    blocks: readonly Block[];
  }

  const { blocks }: Props = $props();
  const FEW_COLUMNS = 4;
  const SHORT_FACT = 120;

  function captionAt(index: number): string | null {
    const block = index < 0 ? undefined : blocks[index];
    return block?.type === 'chart' ? block.chart.caption : null;
  }

  const isCurve = (block: Block | undefined): boolean =>
    block?.type === 'chart' && block.chart.form === 'curves';

  /** Across a wide card, a curve goes flat and the eye loses its row in a table of few columns. */
  const isNarrow = (block: Block): boolean =>
    isCurve(block) || (block.type === 'table' && block.table.columns.length <= FEW_COLUMNS);

  /** Curves read best when nearly square, so neighbouring ones share a row. */
  function isPaired(index: number): boolean {
    return isCurve(blocks[index]) && (isCurve(blocks[index - 1]) || isCurve(blocks[index + 1]));
  }
</script>

<div class="blocks">
  {#each blocks as block, index (index)}
    <div
      class={{
        paired: isPaired(index),
        narrow: isNarrow(block),
        exhibit: block.type === 'chart' || block.type === 'table',
      }}
    >
      {#if block.type === 'heading'}
        <h3>{block.text}</h3>
      {:else if block.type === 'paragraph'}
        <p>{block.text}</p>
      {:else if block.type === 'note'}
        <Notice tone={block.tone}>{block.text}</Notice>
      {:else if block.type === 'list'}
        <ul class="stack tight">
          {#each block.items as item, itemIndex (itemIndex)}<li>{item}</li>{/each}
        </ul>
      {:else if block.type === 'facts'}
        <dl class={['facts', { wordy: block.facts.some(({ value }) => value.length > SHORT_FACT) }]}>
          {#each block.facts as fact, factIndex (factIndex)}
            <dt class="muted">{fact.label}</dt>
            <dd>{fact.value}</dd>
          {/each}
        </dl>
      {:else if block.type === 'findings'}
        <Headlines findings={block.findings} />
      {:else if block.type === 'table'}
        <div class="stack tight">
          <ExhibitHead subject={block.table} />
          <TableBody table={block.table} />
          {#if block.table.note}<p class="small muted">{block.table.note}</p>{/if}
        </div>
      {:else}
        <ChartView chart={block.chart} repeatsCaption={captionAt(index - 1) === block.chart.caption} />
      {/if}
    </div>
  {/each}
</div>

<style>
  .blocks {
    container-type: inline-size;
    display: grid;
    grid-template-columns: repeat(auto-fill, minmax(min(max(26rem, 40%), 100%), 1fr));
    gap: var(--space-3) var(--space-5);
  }

  .blocks > div {
    min-width: 0;
  }

  .blocks > :not(.paired) {
    grid-column: 1 / -1;
  }

  .narrow {
    max-width: 50rem;
  }

  .exhibit {
    padding-block: var(--space-2);
  }

  p {
    white-space: pre-line;
  }

  /* Sentences need the whole of a narrow card, so each goes under its label. */
  @container (width < 40rem) {
    .wordy {
      display: block;
    }

    .wordy dt {
      font-size: var(--text-small);
      font-weight: 600;
    }

    .wordy dd + dt {
      margin-top: var(--space-2);
    }
  }
</style>
