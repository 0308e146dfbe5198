<script lang="ts">
  import type { Attribute } from '../../../shared/settings';
  import type { ColumnProfile } from '../../../shared/source';
  import { CheckboxGroup, optionsOf, TextField } from '../../components';
  import { proxiedAttribute } from './groups-draft';

  interface Props {
    /** The columns that are not yet in use. */
    profiles: ColumnProfile[];
    onadd: (attribute: Attribute) => void;
  }

  const { profiles, onadd }: Props = $props();
  const PER_CENT = 100;
  const candidates = $derived(
    profiles.filter(
      ({ numeric, least, greatest }) => numeric && (least ?? 0) >= 0 && (greatest ?? 0) <= PER_CENT,
    ),
  );
  let name = $state('Race');
  let columns = $state<string[]>([]);
  let open = $state(false);

  function add(): void {
    onadd(proxiedAttribute(name.trim(), columns));
    [columns, open] = [[], false];
  }
</script>

{#if candidates.length > 1}
  <details class="card" bind:open>
    <summary>Add groups from probabilities, such as BISG</summary>
    <TextField label="Name of the proxied attribute" bind:value={name} />
    <CheckboxGroup
      label="Columns with the chance of each group, which add up to 1"
      options={optionsOf(candidates.map((profile) => profile.name))}
      bind:values={columns}
    />
    <div class="row">
      <button
        type="button"
        class={{ primary: columns.length > 1 }}
        disabled={columns.length < 2 || name.trim() === ''}
        onclick={add}
      >
        Add the proxy
      </button>
    </div>
  </details>
{/if}
