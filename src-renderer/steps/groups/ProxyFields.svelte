<script lang="ts">
  import type { Attribute, Proxy } from '../../../shared/settings';
  import type { ColumnProfile } from '../../../shared/source';
  import { RadioGroup, TextField } from '../../components';
  import ColumnField from '../import/ColumnField.svelte';

  interface Props {
    attribute: Attribute;
    proxy: Proxy;
    /** The columns that could hold the known groups. */
    profiles: ColumnProfile[];
  }

  let { attribute = $bindable(), proxy, profiles }: Props = $props();

  function setKnown(column: string | null): void {
    const known = column === null ? 'none' : 'some';
    attribute = {
      ...attribute,
      column: column ?? attribute.name,
      renames: [],
      cuts: [],
      proxy: { ...proxy, known },
    };
  }

  function nameGroup(place: number, group: string): void {
    const was = proxy.columns[place];
    const reference = attribute.reference === was.group ? group : attribute.reference;
    attribute = {
      ...attribute,
      reference,
      proxy: { ...proxy, columns: proxy.columns.with(place, { ...was, group }) },
    };
  }
</script>

<ColumnField
  label="Known group, where the file has one"
  none="Nobody’s is known"
  {profiles}
  bind:value={() => (proxy.known === 'none' ? null : attribute.column), setKnown}
/>
{#if proxy.known !== 'none'}
  <RadioGroup
    label="Whose group is known?"
    options={[
      {
        value: 'random' as const,
        label: 'A random sample',
        hint: 'They correct the proxy, and a verdict can be firm.',
      },
      {
        value: 'some' as const,
        label: 'Not a random sample',
        hint: 'Such as those who chose to say. Each counts only for itself.',
      },
    ]}
    bind:value={
      () => (proxy.known === 'random' ? 'random' : 'some'),
      (known) => (attribute = { ...attribute, proxy: { ...proxy, known } })
    }
  />
{/if}
<details>
  <summary>Name the proxy’s groups</summary>
  {#each proxy.columns as { group, column }, place (column)}
    <TextField label="{column} is the chance of" bind:value={() => group, (name) => nameGroup(place, name)} />
  {/each}
</details>
