<script lang="ts">
  import type { Snippet } from 'svelte';
  import type { Table } from '../../shared/presentation/blocks';
  import { textColumn } from '../../shared/presentation/tables';
  import Scroller from './Scroller.svelte';

  interface Props {
    label: string;
    short?: boolean;
    /** A bare name heads a column of text. */
    columns?: readonly (string | Table['columns'][number])[];
    /** Header cells that are more than a name. They follow the columns. */
    head?: Snippet;
    /** The rows. */
    children: Snippet;
  }

  const { label, short, columns = [], head, children }: Props = $props();
</script>

<Scroller {label} {short}>
  <table aria-label={label}>
    <thead>
      <tr>
        {#each columns as column, index (index)}
          {const { label, numeric } = $derived(typeof column === 'string' ? textColumn(column) : column)}
          <th scope="col" class={{ numeric }}>{label}</th>
        {/each}
        {@render head?.()}
      </tr>
    </thead>
    <tbody>{@render children()}</tbody>
  </table>
</Scroller>
