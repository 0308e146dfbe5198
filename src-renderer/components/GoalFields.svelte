<script lang="ts">
  import { VERDICT_CHANCE, type Goal } from '../../shared/forecast';
  import { formatLevel } from '../../shared/format';
  import NumberField from './NumberField.svelte';
  import SelectField from './SelectField.svelte';

  interface Props {
    goal: Goal;
  }

  let { goal = $bindable() }: Props = $props();

  const USUAL_WIDTH = 0.1;
  const KINDS = [
    {
      value: 'verdict',
      label: 'A firm verdict',
      hint: `A gap or within tolerance, with a chance of ${formatLevel(VERDICT_CHANCE)}.`,
    },
    { value: 'width', label: 'A narrow enough interval' },
  ] as const;

  const width = $derived(goal.kind === 'width' ? goal.width : USUAL_WIDTH);
</script>

<SelectField
  label="Goal"
  options={KINDS}
  bind:value={() => goal.kind, (kind) => (goal = kind === 'width' ? { kind, width } : { kind })}
/>
{#if goal.kind === 'width'}
  <NumberField
    label="Width (points)"
    hint="From end to end: 10 is 5 either way."
    percent
    min={0.1}
    max={200}
    bind:value={() => width, (next) => (goal = { kind: 'width', width: next })}
  />
{/if}
