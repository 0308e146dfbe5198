<script lang="ts">
  import type { BinaryMapping } from '../../../shared/settings';
  import type { ColumnProfile } from '../../../shared/source';
  import { TextField } from '../../components';
  import ColumnField from './ColumnField.svelte';

  /** A column of decisions or outcomes, and the value in it that means the event. */
  interface Props {
    value: BinaryMapping['outcome'];
    profiles: ColumnProfile[];
    label: string;
    valueLabel: string;
    valueHint: string;
    none: string;
    problem?: string;
  }

  let { value = $bindable(), profiles, valueLabel, valueHint, ...field }: Props = $props();
  const seen = $derived(profiles.find(({ name }) => name === value?.column)?.values ?? []);

  function setPositive(positive: string): void {
    if (value) value = { ...value, positive: positive === '' ? null : positive };
  }
</script>

<div class="fields">
  <ColumnField
    {...field}
    {profiles}
    bind:value={
      () => value?.column ?? null, (column) => (value = column === null ? null : { column, positive: null })
    }
  />
  {#if value}
    <TextField
      label={valueLabel}
      hint={valueHint}
      placeholder="1, true or yes"
      suggestions={seen.map((each) => each.value)}
      bind:value={() => value?.positive ?? '', setPositive}
    />
  {/if}
</div>
