<script lang="ts">
  import { countOf, listOf } from '../../../shared/format';
  import type { ColumnProfile } from '../../../shared/source';
  import {
    Card,
    CheckboxGroup,
    ListField,
    optionsOf,
    RadioGroup,
    TextField,
    type Option,
  } from '../../components';
  import ColumnField from './ColumnField.svelte';
  import type { ClassDraft } from './mapping-draft';

  interface Props {
    classes: ClassDraft;
    profiles: ColumnProfile[];
    problemWith: (setting: string) => string | undefined;
  }

  let { classes = $bindable(), profiles, problemWith }: Props = $props();

  const FORMS: Option<ClassDraft['form']>[] = [
    { value: 'top-class', label: 'A predicted class', hint: 'With any confidence that it states' },
    { value: 'probabilities', label: 'A column for each class', hint: 'Holding that class’s probability' },
  ];
  const matched = $derived(
    profiles
      .map(({ name }) => name)
      .filter((name) => classes.prefix !== '' && name.startsWith(classes.prefix)),
  );
</script>

<Card title="Predictions">
  <RadioGroup label="The file gives" options={FORMS} bind:value={classes.form} />
  {#if classes.form === 'top-class'}
    <div class="fields">
      <ColumnField
        label="Predicted class column"
        {profiles}
        problem={problemWith('predicted')}
        bind:value={classes.predicted}
      />
      <ColumnField
        label="Confidence column"
        none="None: the model states none"
        {profiles}
        problem={problemWith('confidence')}
        bind:value={() => classes.confidence || null, (column) => (classes.confidence = column)}
      />
    </div>
  {:else}
    <TextField
      label="The columns’ names begin with"
      placeholder="e.g. p_"
      hint={matched.length > 0
        ? `${countOf(matched.length, 'column')}: ${listOf(matched, 4)}`
        : 'The rest of each name is the class.'}
      problem={problemWith('probabilities')}
      bind:value={classes.prefix}
    />
    {#if classes.prefix === ''}
      <CheckboxGroup
        label="Or tick them"
        options={optionsOf(profiles.filter(({ numeric }) => numeric).map(({ name }) => name))}
        bind:values={classes.columns}
      />
    {/if}
  {/if}
</Card>

<Card
  title="True classes"
  hint="They may be absent, partial or complete. An empty cell is a case not yet labelled."
>
  <div class="fields">
    <ColumnField
      label="True class column"
      none="None: I will label cases"
      {profiles}
      problem={problemWith('truth')}
      bind:value={classes.truth}
    />
    <ListField
      label="Classes that the file never names"
      hint="So that a labeller can choose them. Put ; between them."
      problem={problemWith('extraClasses')}
      bind:values={classes.extraClasses}
    />
  </div>
</Card>
