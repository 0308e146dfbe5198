<script lang="ts">
  import { blindingWarning } from '../../../shared/presentation/blinding';
  import { CheckboxGroup, Notice, optionsOf, Scroller } from '../../components';
  import { opened } from '../../state';
  import { columnRoles } from '../import/mapping-draft';

  interface Props {
    visible: string[];
  }

  let { visible = $bindable() }: Props = $props();
  const { view, settings } = $derived(opened);
  const { columns } = $derived(view.source.layout);

  const roles = $derived(
    new Map([
      ...settings.attributes.map(({ column }) => [column, 'Group'] as const),
      ...columnRoles(settings.mapping, columns),
    ]),
  );
  const offered = $derived(
    columns
      .filter((column) => column !== settings.mapping.id)
      .toSorted((a, b) => Number(roles.has(a)) - Number(roles.has(b))),
  );
  const options = $derived(
    optionsOf(offered, (name) => (roles.has(name) ? `${name} (${roles.get(name)?.toLowerCase()})` : name)),
  );
  const warning = $derived(
    blindingWarning({ ...settings, labelling: { ...settings.labelling, visibleColumns: visible } }),
  );
</script>

<Scroller label="Columns" short>
  <CheckboxGroup label="Beside the identifier, a labeller may see" {options} bind:values={visible} />
</Scroller>
{#if warning}<Notice tone="warning">{warning}</Notice>{/if}
<p class="small muted">
  Show only what is needed to find the file. Other columns can give away the outcome (a date of rearrest, an
  amount written off) or the score (a risk band, an interest rate).
</p>
