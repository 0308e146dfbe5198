<script lang="ts">
  import type { Snippet } from 'svelte';
  import Scroller from './Scroller.svelte';

  interface Props {
    label: string;
    short?: boolean;
    columns?: readonly string[];
    isNumeric?: (place: number) => boolean;
    /** Header cells that are more than a name. They follow the columns. */
    head?: Snippet;
    /** The rows. */
    children: Snippet;
  }

  const { label, short, columns = [], isNumeric, head, children }: Props = $props();
</script>

<Scroller {label} {short}>
  <table aria-label={label}>
    <thead>
      <tr>
        {#each columns as column, place (place)}
          <th scope="col" class={{ numeric: isNumeric?.(place) }}>{column}</th>
        {/each}
        {@render head?.()}
      </tr>
    </thead>
    <tbody>{@render children()}</tbody>
  </table>
</Scroller>
