<script lang="ts">
  import { formatCount } from '../../shared/format';
  import type { Table } from '../../shared/presentation/blocks';
  import { cellText } from '../../shared/presentation/tables';
  import { DataTable } from '../components';

  /** A table's rows. A long one is shown a page at a time, and can be searched. */
  interface Props {
    table: Table;
  }

  const { table }: Props = $props();
  const PAGE_ROWS = 25;
  const LONGEST_UNPAGED = 45;
  const LONGEST_UNBROKEN = 26;

  let search = $state('');
  let wantedPage = $state(0);

  const isNumeric = (place: number): boolean => table.columns[place].numeric;
  const isLong = $derived(table.rows.length > LONGEST_UNPAGED);
  const found = $derived.by(() => {
    const wanted = isLong ? search.trim().toLowerCase() : '';
    return table.rows.filter((row) =>
      row.some(
        (cell, index) => !wanted || (!isNumeric(index) && cellText(cell).toLowerCase().includes(wanted)),
      ),
    );
  });
  const lastPage = $derived(Math.max(0, Math.ceil(found.length / PAGE_ROWS) - 1));
  const page = $derived(Math.min(wantedPage, lastPage));
  const shown = $derived(isLong ? found.slice(page * PAGE_ROWS, (page + 1) * PAGE_ROWS) : found);
  const extent = $derived(
    found.length === 0
      ? 'No row matches'
      : `Rows ${formatCount(page * PAGE_ROWS + 1)} to ${formatCount(page * PAGE_ROWS + shown.length)} of ${formatCount(found.length)}`,
  );
</script>

{#if isLong}
  <div class="row spread small">
    <input
      type="search"
      aria-label="Search {table.title}"
      placeholder="Search"
      bind:value={search}
      oninput={() => (wantedPage = 0)}
    />
    <div class="row">
      <span class="muted" role="status">{extent}</span>
      <button type="button" disabled={page === 0} onclick={() => (wantedPage = page - 1)}>Previous</button>
      <button type="button" disabled={page === lastPage} onclick={() => (wantedPage = page + 1)}>Next</button>
    </div>
  </div>
{/if}
<DataTable label={table.title} columns={table.columns.map(({ label }) => label)} {isNumeric}>
  {#each shown as row, rowIndex (rowIndex)}
    <tr>
      {#each row as cell, index (index)}
        {const text = $derived(cellText(cell))}
        <svelte:element
          this={index === 0 ? 'th' : 'td'}
          scope={index === 0 ? 'row' : undefined}
          class={[
            text.length > LONGEST_UNBROKEN ? 'prose' : 'unbroken',
            { numeric: isNumeric(index), strong: typeof cell !== 'string' && cell.strong },
          ]}
        >
          {text}
        </svelte:element>
      {/each}
    </tr>
  {/each}
</DataTable>

<style>
  input {
    width: 14rem;
  }

  .strong {
    font-weight: 600;
  }
</style>
