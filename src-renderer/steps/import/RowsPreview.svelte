<script lang="ts">
  import { DataTable } from '../../components';

  interface Props {
    columns: string[];
    rows: string[][];
    /** What each mapped column is read as. Those come first. */
    roles?: ReadonlyMap<string, string>;
  }

  const { columns, rows, roles }: Props = $props();
  const isMapped = (place: number): boolean => roles?.has(columns[place]) ?? false;
  const places = $derived([...columns.keys()].sort((a, b) => Number(isMapped(b)) - Number(isMapped(a))));
</script>

<DataTable label="First rows of the file" short>
  {#snippet head()}
    {#each places as place (place)}
      <th scope="col">
        {#if isMapped(place)}<span class="role">{roles?.get(columns[place])}</span>{/if}
        {columns[place]}
      </th>
    {/each}
  {/snippet}
  {#each rows as row, line (line)}
    <tr>
      {#each places as place (place)}
        <td class={{ mapped: isMapped(place) }} title={row[place]}>{row[place]}</td>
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
