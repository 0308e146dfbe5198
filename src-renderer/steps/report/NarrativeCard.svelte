<script lang="ts">
  import type { Narrative } from '../../../shared/settings';
  import { Card, labelled, SelectField, TaskStatus, TextField } from '../../components';
  import type { NarrativeEditor } from './narrative.svelte';

  interface Props {
    narrative: NarrativeEditor;
  }

  const { narrative }: Props = $props();

  const PAPERS = labelled<Narrative['paper']>({ A4: 'A4', Letter: 'US Letter' });

  function setPaper(paper: Narrative['paper']): void {
    narrative.edit({ paper });
    narrative.save();
  }
</script>

<!-- Closing the window leaves no field. -->
<svelte:window onbeforeunload={narrative.save} />

{#snippet field(key: Exclude<keyof Narrative, 'paper'>, label: string, lines: number, placeholder?: string)}
  <TextField
    {label}
    {lines}
    {placeholder}
    onchange={narrative.save}
    bind:value={() => narrative.value[key], (text) => narrative.edit({ [key]: text })}
  />
{/snippet}

<Card
  title="In your own words"
  hint="All optional, and saved as you go. Evenhand writes the findings, tables and method."
>
  <div class="fields">
    {@render field('organisation', 'Your organisation', 1)}
    <SelectField label="Paper" options={PAPERS} bind:value={() => narrative.value.paper, setPaper} />
  </div>
  {@render field('summary', 'Summary', 5, 'What you conclude from the findings')}
  {@render field('limitations', 'Limitations', 3, 'What the audit could not see or did not cover')}
  {@render field('response', 'The auditee’s response', 3)}
  <TaskStatus task={narrative.saving} label="Saving" />
</Card>
