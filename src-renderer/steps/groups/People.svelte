<script lang="ts" module>
  import type { Mapping } from '../../../shared/settings';

  export type PeopleDraft = Record<'frequency' | 'weight' | 'person', string | null> & Pick<Mapping, 'keep'>;

  export function peopleOf({ frequency, weight, person, keep }: Mapping): PeopleDraft {
    return { frequency: frequency ?? null, weight: weight ?? null, person: person ?? null, keep };
  }

  export function withPeople(mapping: Mapping, { frequency, weight, person, keep }: PeopleDraft): Mapping {
    const { frequency: _frequency, weight: _weight, person: _person, keep: _keep, ...rest } = mapping;
    return {
      ...rest,
      ...(frequency && { frequency }),
      ...(weight && { weight }),
      ...(person && { person, ...(keep && { keep }) }),
    };
  }
</script>

<script lang="ts">
  import type { ColumnProfile } from '../../../shared/source';
  import { RadioGroup } from '../../components';
  import ColumnField from '../import/ColumnField.svelte';

  interface Props {
    people: PeopleDraft;
    profiles: ColumnProfile[];
    /** A model with classes has no method for them. */
    takesWeights: boolean;
  }

  let { people = $bindable(), profiles, takesWeights }: Props = $props();
  let open = $state(false);
  $effect(() => {
    if (people.frequency ?? people.weight ?? people.person) open = true;
  });

  const numbers = (chosen: string | null): ColumnProfile[] =>
    profiles.filter(({ name, numeric }) => numeric || name === chosen);
</script>

<details class="card" bind:open>
  <summary>Counts, weights and repeated people</summary>
  <ColumnField
    label="Number of people in each row"
    none="Each row is one person"
    profiles={numbers(people.frequency)}
    bind:value={people.frequency}
  />
  {#if takesWeights}
    <ColumnField
      label="Sampling weight"
      none="None: every case was as likely to be in the file"
      profiles={numbers(people.weight)}
      bind:value={people.weight}
    />
  {/if}
  <ColumnField
    label="Person, where one may have several rows"
    none="Keep every row"
    {profiles}
    bind:value={people.person}
  />
  {#if people.person}
    <RadioGroup
      label="Row to keep, in the file’s order"
      options={[
        { value: 'first' as const, label: 'The first' },
        { value: 'last' as const, label: 'The last' },
      ]}
      bind:value={() => people.keep ?? 'first', (keep) => (people.keep = keep)}
    />
  {/if}
</details>
