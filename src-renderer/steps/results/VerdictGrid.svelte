<script lang="ts">
  import type { Verdict } from '../../../shared/estimates';
  import type { Figure } from '../../../shared/figures';
  import { formatCount, formatPercent, formatPoints } from '../../../shared/format';
  import { FIGURE_NAMES, figureMeaning, verdictText, type Wording } from '../../../shared/presentation/terms';
  import type { AttributeResult, Results } from '../../../shared/results';
  import Scroller from '../../components/Scroller.svelte';

  /** Every planned comparison of one attribute at a glance. */
  interface Props {
    results: Results;
    attribute: AttributeResult;
    mapping: Wording;
    onchoose: (figure: Figure) => void;
  }

  const { results, attribute, mapping, onchoose }: Props = $props();

  /** The same shapes as in the forest plots. */
  const MARKS: Record<Verdict, string> = { gap: '◆', within: '■', inconclusive: '○', 'not-estimable': '' };
  const title = $derived(`Verdicts by ${attribute.name}`);
  const groups = $derived(attribute.groups.toSorted((a, b) => Number('gaps' in a) - Number('gaps' in b)));
</script>

<Scroller label={title}>
  <table aria-label={title}>
    <thead>
      <tr>
        <th scope="col">Group</th>
        {#each results.primaryFigures as figure (figure)}
          <th scope="col">
            <button
              type="button"
              class="quiet"
              title={figureMeaning(figure, mapping)}
              onclick={() => onchoose(figure)}
            >
              {FIGURE_NAMES[figure]}
            </button>
          </th>
        {/each}
      </tr>
    </thead>
    <tbody>
      {#each groups as group (group.name)}
        <tr>
          <th scope="row">
            {group.name}
            <div class="small muted">{formatCount(group.labelled)} of {formatCount(group.rows)} labelled</div>
          </th>
          {#each results.primaryFigures as figure (figure)}
            {const gap = $derived(group.gaps?.[figure])}
            {const rate = $derived(group.metrics[figure])}
            {const bounds = $derived(group.unavailable[figure]?.bounds)}
            <td class={gap?.verdict}>
              {#if rate}{formatPercent(rate.mean)}{/if}
              {#if gap && gap.mean !== null}<span class="muted">({formatPoints(gap.mean)})</span>{/if}
              {#if bounds}<span class="muted">
                  Between {formatPercent(bounds.lower)} and {formatPercent(bounds.upper)}
                </span>{/if}
              <div class="small verdict">
                {#if gap}<span aria-hidden="true">{MARKS[gap.verdict]}</span>
                  {verdictText(gap)}{:else}Reference{/if}
              </div>
            </td>
          {/each}
        </tr>
      {/each}
    </tbody>
  </table>
</Scroller>

<style>
  thead th {
    vertical-align: middle;
  }

  thead button {
    margin-inline: calc(-1 * var(--space-2));
    font-weight: 600;
    text-align: left;
  }

  tbody th {
    min-width: 9rem;
    overflow-wrap: anywhere;
  }

  td {
    white-space: nowrap;
  }

  .verdict {
    color: var(--muted);
  }

  .gap {
    background: var(--warning-soft);
  }

  .gap .verdict {
    color: var(--warning);
    font-weight: 600;
  }

  .within .verdict {
    color: var(--accent);
  }
</style>
