<script lang="ts">
  import type { Narrative } from '../../../shared/settings';
  import { Card, labelled, SelectField, TaskStatus, TextField } from '../../components';
  import type { NarrativeEditor } from './narrative.svelte';

  interface Props {
    narrative: NarrativeEditor;
  }

  const { narrative }: Props = $props();

  const PAPERS = labelled<Narrative['paper']>({ A4: 'A4', Letter: 'US Letter' });
  const APPENDICES = labelled({ all: 'Included', none: 'Left out' });

  function choose(choice: Partial<Narrative>): void {
    narrative.edit(choice);
    narrative.save();
  }
</script>

<!-- Closing the window leaves no field. -->
<svelte:window onbeforeunload={narrative.save} />

{#snippet field(
  key: Exclude<keyof Narrative, 'paper' | 'appendices'>,
  label: string,
  lines: number,
  placeholder?: string,
)}
  <TextField
    {label}
    {lines}
    {placeholder}
    onchange={narrative.save}
    bind:value={() => narrative.value[key] ?? '', (text) => narrative.edit({ [key]: text })}
  />
{/snippet}

<Card
  title="In your own words"
  hint="All optional, and saved as you go. Start a line with # for a heading or - for a list, and write *italic* or **bold**."
>
  <div class="fields">
    {@render field('title', 'Title', 1)}
    {@render field('organisation', 'Your organisation', 1)}
  </div>
  {@render field('summary', 'Conclusion', 4, 'What you conclude from the findings. It opens page 1.')}
  {@render field('recommendations', 'Recommendations', 3, 'What should be done. It closes page 1.')}
  {@render field('limitations', 'Limitations', 3, 'What the audit could not see or did not cover')}
  {@render field('response', 'The auditee’s response', 3)}
  <details>
    <summary>The tool, the standard, the data and your independence</summary>
    <div class="stack">
      {@render field(
        'tool',
        'Description of the tool',
        3,
        'What the model is, who made it and how it is used',
      )}
      {@render field('standard', 'Standard applied', 3, 'The law, rule or guidance')}
      {@render field('provenance', 'Where the data came from', 3, 'Who supplied it, when and how')}
      {@render field('independence', 'Statement of independence', 3)}
    </div>
  </details>
  <div class="fields">
    <SelectField
      label="Paper"
      options={PAPERS}
      bind:value={() => narrative.value.paper, (paper) => choose({ paper })}
    />
    <SelectField
      label="Appendices"
      options={APPENDICES}
      bind:value={() => narrative.value.appendices ?? 'all', (appendices) => choose({ appendices })}
    />
  </div>
  <TaskStatus task={narrative.saving} label="Saving" />
</Card>
