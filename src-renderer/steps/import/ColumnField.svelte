<script lang="ts">
  import { formatNumber } from '../../../shared/format';
  import type { ColumnProfile } from '../../../shared/source';
  import { optionsOf, SelectField, type FieldProps } from '../../components';

  interface Props extends FieldProps {
    value: string | null;
    profiles: ColumnProfile[];
    /** What choosing no column means, where that is allowed. */
    none?: string;
  }

  let { value = $bindable(), profiles, none, ...field }: Props = $props();
  const profile = $derived(profiles.find(({ name }) => name === value));
  const options = $derived([
    ...(none ? [{ value: null, label: none }] : []),
    ...optionsOf(profiles.map(({ name }) => name)),
  ]);

  const VALUES_SHOWN = 3;
  const LETTERS_SHOWN = 24;

  /** A few words on what a column's first rows hold, to confirm that it is the one meant. */
  function columnGlimpse({ numeric, distinct, least, greatest, values }: ColumnProfile): string {
    if (values.length === 0) return 'Empty in the first rows';
    if (numeric && distinct > VALUES_SHOWN) {
      const format = (value: number | null): string =>
        Number.isInteger(value) ? String(value) : formatNumber(value);
      return `Numbers such as ${format(least)} to ${format(greatest)}`;
    }
    const shown = values
      .slice(0, VALUES_SHOWN)
      .map(({ value }) => (value.length > LETTERS_SHOWN ? `${value.slice(0, LETTERS_SHOWN)}…` : value));
    return `The first rows hold ${shown.join(', ')}${distinct > VALUES_SHOWN ? ' and more' : ''}`;
  }
</script>

<SelectField {...field} {options} hint={profile && columnGlimpse(profile)} bind:value />
