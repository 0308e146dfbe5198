<script lang="ts">
  import { listOf } from '../../../shared/format';
  import { quoted } from '../../../shared/presentation/terms';
  import type { Settings } from '../../../shared/settings';
  import CheckboxGroup from '../../components/CheckboxGroup.svelte';
  import Notice from '../../components/Notice.svelte';
  import Scroller from '../../components/Scroller.svelte';
  import { columnRoles } from '../import/mapping-draft';

  interface Props {
    visible: string[];
    settings: Settings;
    columns: string[];
  }

  let { visible = $bindable(), settings, columns }: Props = $props();

  const roles = $derived(
    new Map([
      ...settings.attributes.map(({ column }) => [column, 'Group'] as const),
      ...columnRoles(settings.mapping, columns),
    ]),
  );
  const options = $derived(
    columns
      .filter((column) => column !== settings.mapping.id)
      .toSorted((a, b) => Number(roles.has(a)) - Number(roles.has(b)))
      .map((value) => ({
        value,
        label: roles.has(value) ? `${value} (${roles.get(value)?.toLowerCase()})` : value,
      })),
  );
  const revealing = $derived(visible.filter((column) => roles.has(column) && column !== settings.mapping.id));
</script>

<Scroller label="Columns" short>
  <CheckboxGroup label="Beside the identifier, a labeller may see" {options} bind:values={visible} />
</Scroller>
{#if revealing.length > 0}
  <Notice tone="warning">
    A labeller who sees {listOf(revealing.map(quoted), 4)} is no longer blind, and the other side can argue that
    the labels were swayed.
  </Notice>
{/if}
<p class="small muted">
  Show only what is needed to find the file. Other columns can give away the outcome (a date of rearrest, an
  amount written off) or the score (a risk band, an interest rate).
</p>
