<script lang="ts">
  import Field, { type FieldProps } from './Field.svelte';

  interface Props extends FieldProps {
    /** Only ever given a number within the limits. The surrounding form refuses to submit any other. */
    value: number;
    min?: number;
    max?: number;
    whole?: boolean;
    /** Shows a share as so many in a hundred. The limits are then in hundredths too. */
    percent?: boolean;
  }

  let { value = $bindable(), min, max, whole = false, percent = false, problem, ...field }: Props = $props();

  const scale = $derived(percent ? 100 : 1);
  // Fifteen digits drop the binary residue of scaling: 0.07 * 100 is 7.000000000000001.
  const tidy = (number: number): number => Number(number.toPrecision(15));

  let typed = $derived<number | null>(tidy(value * scale));

  function problemWith(number: number | null): string | undefined {
    if (number === null) return 'Enter a number.';
    if (whole && !Number.isInteger(number)) return 'Enter a whole number.';
    if (min !== undefined && number < min) return `Enter ${min} or more.`;
    if (max !== undefined && number > max) return `Enter ${max} or less.`;
    return undefined;
  }

  function type(number: number | null): void {
    if (number !== null && !problemWith(number)) value = tidy(number / scale);
    typed = number;
  }
</script>

<Field {...field} problem={problemWith(typed) ?? problem}>
  {#snippet children(control)}
    <input
      {...control}
      type="number"
      required
      {min}
      {max}
      step={whole ? 1 : 'any'}
      bind:value={() => typed, type}
    />
  {/snippet}
</Field>
