<script lang="ts">
  import type { ColumnProfile } from '../../../shared/source';
  import type { FieldProps } from '../../components/Field.svelte';
  import { namedOptions } from '../../components/option';
  import SelectField from '../../components/SelectField.svelte';
  import { columnGlimpse } from './column-glimpse';

  interface Props extends FieldProps {
    value: string | null;
    profiles: ColumnProfile[];
    /** What choosing no column means, where that is allowed. */
    none?: string;
  }

  let { value = $bindable(), profiles, none, hint, ...field }: Props = $props();
  const profile = $derived(profiles.find(({ name }) => name === value));
  const options = $derived([
    ...(none ? [{ value: null, label: none }] : []),
    ...namedOptions(profiles.map(({ name }) => name)),
  ]);
</script>

<SelectField {...field} {options} hint={profile ? columnGlimpse(profile) : hint} bind:value />
