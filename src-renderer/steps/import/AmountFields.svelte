<script lang="ts">
  import { untrack } from 'svelte';
  import type { Amount } from '../../../shared/settings';
  import type { ColumnProfile } from '../../../shared/source';
  import { labelled, NumberField, SelectField } from '../../components';
  import ColumnField from './ColumnField.svelte';

  interface Props {
    amounts?: Amount[];
    profiles: ColumnProfile[];
    problem?: string;
  }

  let { amounts = $bindable(), profiles, problem }: Props = $props();
  let open = $state(untrack(() => amounts !== undefined));
  const WORSE = labelled<Amount['worse']>({
    higher: 'Higher, as with a rate',
    lower: 'Lower, as with a limit',
  });
  const unused = $derived(profiles.filter(({ name }) => !amounts?.some(({ column }) => column === name)));

  function setColumn(place: number, column: string | null): void {
    const rest = (amounts ?? []).toSpliced(
      place,
      1,
      ...(column === null ? [] : [{ column, worse: 'higher' as const }]),
    );
    amounts = rest.length > 0 ? rest : undefined;
  }
</script>

<details class="card" bind:open>
  <summary>Prices and other amounts</summary>
  <p class="muted">
    An APR, a spread, a fee or a limit needs no score, decision or outcome. People who have none, such as
    those denied, stay in every other figure.
  </p>
  {#each amounts ?? [] as amount, place (amount.column)}
    <fieldset class="fields" aria-label="Amount {place + 1}">
      <ColumnField
        label="Amount column"
        none="Remove this amount"
        profiles={profiles.filter((profile) => profile.name === amount.column || unused.includes(profile))}
        {problem}
        bind:value={() => amount.column, (column) => setColumn(place, column)}
      />
      <SelectField label="Which is worse?" options={WORSE} bind:value={amount.worse} />
      <NumberField
        label="Tolerance, in its own unit"
        hint="With 0, any credible difference is a gap"
        min={0}
        bind:value={() => amount.tolerance ?? 0, (size) => (amount.tolerance = size || undefined)}
      />
    </fieldset>
  {/each}
  {#key amounts?.length}
    <ColumnField
      label="Add an amount"
      none="Choose a column…"
      profiles={unused}
      bind:value={() => null, (column) => setColumn(amounts?.length ?? 0, column)}
    />
  {/key}
</details>
