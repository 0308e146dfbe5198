<script lang="ts">
  import { DataTable } from '../../components';

  interface Props {
    columns: string[];
    rows: string[][];
    /** What each mapped column is read as. Those come first. */
    roles?: ReadonlyMap<string, string>;
  }

  const { columns, rows, roles }: Props = $props();
  const places = $derived(
    [...columns.keys()].sort(
      (a, b) => Number(roles?.has(columns[b]) ?? 0) - Number(roles?.has(columns[a]) ?? 0),
    ),
  );
</script>

<DataTable label="First rows of the file" short>
  {#snippet head()}
    {#each places as place (place)}
      {const column = $derived(columns[place])}
      <th scope="col">
        {#if roles?.has(column)}<span class="role">{roles.get(column)}</span>{/if}
        {column}
      </th>
    {/each}
  {/snippet}
  {#each rows as row, line (line)}
    <tr>
      {#each places as place (place)}
        <td class={{ mapped: roles?.has(columns[place]) }} title={row[place]}>{row[place]}</td>
      {/each}
    </tr>
  {/each}
</DataTable>

<style>
  th,
  td {
    padding: var(--space-1) var(--space-2);
    font-size: var(--text-small);
    white-space: nowrap;
  }

  td {
    max-width: 18rem;
    overflow: hidden;
    text-overflow: ellipsis;
  }

  .role {
    display: block;
    color: var(--accent);
  }

  .mapped {
    background: color-mix(in srgb, var(--accent) 10%, transparent);
  }
</style>
