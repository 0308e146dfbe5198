<script lang="ts">
  import { TEST_WORDS } from '../../../shared/presentation/waterfall';
  import type { Exclusion } from '../../../shared/settings';
  import type { ColumnProfile } from '../../../shared/source';
  import { Card, labelled, optionsOf, SelectField, TextField } from '../../components';

  interface Props {
    exclusions: Exclusion[];
    profiles: ColumnProfile[];
  }

  let { exclusions = $bindable(), profiles }: Props = $props();

  const tests = labelled({ ...TEST_WORDS, below: 'is below, or before', above: 'is above, or after' });
  const columns = $derived(optionsOf(profiles.map(({ name }) => name)));
  const valuesOf = (column: string): string[] =>
    profiles.find(({ name }) => name === column)?.values.map(({ value }) => value) ?? [];
</script>

<Card
  title="Exclusions"
  hint="Leave out rows that the audit does not cover. The report prints each reason with its count."
>
  {#each exclusions as exclusion, index (exclusion)}
    <fieldset class="stack tight" aria-label="Exclusion {index + 1}">
      <div class="fields">
        <SelectField label="Leave out rows where" options={columns} bind:value={exclusion.column} />
        <SelectField label="Test" options={tests} bind:value={exclusion.test} />
        {#if exclusion.test !== 'missing'}
          <TextField
            label="Value"
            placeholder="Text, number or 2024-01-31"
            suggestions={valuesOf(exclusion.column)}
            bind:value={exclusion.value}
          />
        {/if}
      </div>
      <div class="field-and-button">
        <TextField label="Reason" placeholder="e.g. Application withdrawn" bind:value={exclusion.reason} />
        <button
          type="button"
          class="quiet"
          aria-label="Remove exclusion {index + 1}"
          onclick={() => exclusions.splice(index, 1)}
        >
          Remove
        </button>
      </div>
    </fieldset>
  {/each}
  <div>
    <button
      type="button"
      onclick={() => exclusions.push({ column: profiles[0].name, test: 'is', value: '', reason: '' })}
    >
      Add an exclusion
    </button>
  </div>
</Card>

<style>
  fieldset {
    padding-bottom: var(--space-4);
    border-bottom: 1px solid var(--line);
  }

  .fields {
    grid-template-columns: repeat(auto-fit, minmax(9rem, 1fr));
  }
</style>
