<script lang="ts">
  import type { Subject } from '../../../shared/presentation/compared-gaps';
  import { concernsOutcomes, isRate, type PlannedFigure } from '../../../shared/figures';
  import { countOf, formatCount, formatPercent, formatPoints, formatValue } from '../../../shared/format';
  import { effectOn } from '../../../shared/presentation/gap-charts';
  import { standingOf, STANDINGS, standingText } from '../../../shared/presentation/harm';
  import { kindOf } from '../../../shared/presentation/kinds';
  import { figureMeaning, figureName } from '../../../shared/presentation/terms';
  import type { GroupResult } from '../../../shared/results';
  import { DataTable } from '../../components';
  import { viewpoint } from '../../state';

  /** The primary figures of one attribute at a glance. */
  const { results, attribute, mapping }: Subject = $props();

  const groups = $derived(attribute.groups.toSorted((a, b) => Number('gaps' in a) - Number('gaps' in b)));

  function sizeOf({ labelled, rows }: GroupResult): string {
    const { person, people } = kindOf(mapping);
    return concernsOutcomes(results)
      ? `${formatCount(labelled)} of ${formatCount(rows)} labelled`
      : countOf(rows, person, people);
  }

  function showInFull(figure: PlannedFigure): void {
    viewpoint.figure = figure;
    viewpoint.resultsTab = figure === 'favourableRate' ? 'decisions' : isRate(figure) ? 'errors' : 'scores';
  }
</script>

<DataTable label="Verdicts by {attribute.name}" columns={['Group']}>
  {#snippet head()}
    {#each results.primaryFigures as figure (figure)}
      <th scope="col">
        <button
          type="button"
          class="quiet"
          title={figureMeaning(figure, mapping)}
          onclick={() => showInFull(figure)}
        >
          {figureName(figure, mapping)}
        </button>
      </th>
    {/each}
  {/snippet}
  {#each groups as group (group.name)}
    <tr>
      <th scope="row" class="prose">
        {group.name}
        <div class="small muted">{sizeOf(group)}</div>
      </th>
      {#each results.primaryFigures as figure (figure)}
        {const gap = $derived(group.gaps?.[figure])}
        {const rate = $derived(group.metrics[figure])}
        {const bounds = $derived(group.unavailable[figure]?.bounds)}
        {const effect = $derived(gap ? effectOn({ figure, gap }, results) : 'neither')}
        <td class={['unbroken', gap && standingOf(gap, effect)]}>
          {#if rate}{formatValue(rate.mean, figure === 'auc' ? 'number' : 'percent')}{/if}
          {#if gap && gap.mean !== null}<span class="muted">({formatPoints(gap.mean)})</span>{/if}
          {#if bounds}<span class="muted">
              Between {formatPercent(bounds.lower)} and {formatPercent(bounds.upper)}
            </span>{/if}
          <div class="small muted verdict">
            {#if gap}<span aria-hidden="true">{STANDINGS[standingOf(gap, effect)].sign}</span>
              {standingText(gap, effect)}{:else}Reference{/if}
          </div>
        </td>
      {/each}
    </tr>
  {/each}
</DataTable>

<style>
  button {
    min-height: 0;
    margin-inline: calc(-1 * var(--space-2));
    font-weight: 600;
    text-align: left;
  }

  .adverse {
    background: var(--warning-soft);
  }

  .adverse .verdict {
    color: var(--warning);
    font-weight: 600;
  }

  :is(.within, .favourable, .different) .verdict {
    color: var(--accent);
  }
</style>
