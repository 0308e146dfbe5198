<script lang="ts">
  import { outcomeText } from '../../../shared/presentation/terms';
  import type { BinaryMapping } from '../../../shared/settings';
  import type { ColumnProfile } from '../../../shared/source';
  import { Field, NumberField, TextField } from '../../components';
  import ColumnField from './ColumnField.svelte';
  import YesNoColumnFields from './YesNoColumnFields.svelte';

  interface Props {
    others: BinaryMapping['otherOutcomes'];
    followUp: BinaryMapping['followUp'];
    missing: string[];
    missingIn: BinaryMapping['missingIn'];
    profiles: ColumnProfile[];
    /** The file's dates suggest that a window is needed. */
    isUrged: boolean;
    problemWith: (setting: string) => string | undefined;
  }

  let {
    others = $bindable(),
    followUp = $bindable(),
    missing,
    missingIn = $bindable(),
    profiles,
    isUrged,
    problemWith,
  }: Props = $props();

  const USUAL_WINDOW = 730;
  let wasOpened = $state((others ?? followUp) !== undefined);

  function setStart(started: string | null): void {
    followUp = started === null ? undefined : { windowDays: USUAL_WINDOW, asOf: '', ...followUp, started };
  }

  function remove(place: number): void {
    const rest = others?.filter((_, index) => index !== place) ?? [];
    others = rest.length > 0 ? rest : undefined;
  }
</script>

<details class="card" bind:open={() => wasOpened || isUrged, (isOpen) => (wasOpened = isOpen)}>
  <summary>Follow-up and further outcomes</summary>
  <div class="stack">
    <p class="muted">
      Cases whose follow-up had not ended when the data was drawn are set aside, whatever their outcome.
    </p>
    <div class="fields">
      <ColumnField
        label="Start of follow-up"
        none="No follow-up window"
        {profiles}
        problem={problemWith('followUp')}
        bind:value={() => followUp?.started ?? null, setStart}
      />
      {#if followUp}
        {const window = $derived(followUp)}
        <NumberField label="Days of follow-up" whole min={1} bind:value={window.windowDays} />
        <Field label="The data was drawn on">
          {#snippet children(control)}
            <input {...control} type="date" required max="9999-12-31" bind:value={window.asOf} />
          {/snippet}
        </Field>
      {/if}
    </div>
    {#each others ?? [] as other, place (place)}
      <fieldset class="stack ruled" aria-label="Outcome {place + 2}">
        <div class="fields">
          <TextField
            label="Name of the outcome"
            placeholder="e.g. Failure to appear"
            required
            bind:value={other.name}
          />
          <TextField
            label="It means that a person will…"
            placeholder="e.g. fail to appear"
            bind:value={() => other.event ?? '', (words) => (other.event = words.trim() ? words : undefined)}
          />
        </div>
        <TextField
          label="Its definition"
          bind:value={() => other.definition ?? '', (text) => (other.definition = text || undefined)}
        />
        <YesNoColumnFields
          label="Its column"
          meaning={other.event ? `“${outcomeText('positive', { event: other.event })}”` : 'that it happened'}
          hint="Unknown is a case not yet labelled."
          {missing}
          bind:missingIn
          none="None: I will label cases"
          {profiles}
          bind:value={other.outcome}
        />
        <div><button type="button" onclick={() => remove(place)}>Remove this outcome</button></div>
      </fieldset>
    {/each}
    <div class="row ruled">
      <button type="button" onclick={() => (others = [...(others ?? []), { name: '', outcome: null }])}>
        Add an outcome
      </button>
      <span class="small muted">One sample serves them all, and each has its own findings.</span>
    </div>
  </div>
</details>
