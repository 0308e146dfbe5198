<script lang="ts">
  import { questionText, sliceName } from '../../../shared/presentation/terms';
  import {
    CLASS_STRATEGIES,
    FAIRNESS_STRATEGIES,
    type Question,
    type Settings,
  } from '../../../shared/settings';
  import { labelled, NumberField, optionsOf, SelectField, strategyOptions } from '../../components';
  import { opened } from '../../state';
  import { newQuestion, slicesOf, withQuestion } from './questions';

  interface Props {
    labelling: Settings['labelling'];
    withoutStrategy?: boolean;
  }

  let { labelling = $bindable(), withoutStrategy = false }: Props = $props();
  const { audit } = $derived(opened);

  const TASKS = labelled<Question['task']>({
    fairness: 'Whether the model performs differently for different groups',
    'estimate-accuracy': 'How accurate it is, for each class or group',
    'estimate-confusion': 'Which classes it mistakes for which',
    'least-accurate': 'Where it is least accurate',
    'most-accurate': 'Where it is most accurate',
    'least-calibrated': 'Where its confidence is most misleading',
    'most-costly': 'Where its mistakes cost the most',
    compare: 'Whether it is more accurate for one class or group than another',
  });

  const { mapping } = $derived(audit.settings);
  const question = $derived(labelling.question);
  const attributes = $derived(audit.population.attributes.map(({ name }) => name));
  const by = $derived(
    'by' in question ? question.by : mapping.kind === 'binary' ? (attributes.at(0) ?? null) : null,
  );
  const byOptions = $derived([
    { value: null, label: 'Predicted classes' },
    ...attributes.map((name) => ({ value: name, label: `Groups of ${name}` })),
  ]);
  const slices = $derived(optionsOf(slicesOf(audit, by), (name) => sliceName(name, by, mapping)));
  const strategies = $derived(
    strategyOptions(question.task === 'fairness' ? FAIRNESS_STRATEGIES : CLASS_STRATEGIES),
  );

  function ask(task: Question['task'], about: string | null): void {
    labelling = withQuestion(labelling, newQuestion(task, about, audit));
  }
</script>

<SelectField
  label="I want to find out"
  options={TASKS.filter(({ value }) => value !== 'fairness' || mapping.kind === 'binary')}
  hint={'by' in question ? questionText(question, mapping) : undefined}
  bind:value={() => question.task, (task) => ask(task, by)}
/>
<div class="fields">
  {#if 'by' in question && attributes.length > 0}
    <SelectField
      label="Among"
      options={byOptions}
      bind:value={() => by, (about) => ask(question.task, about)}
    />
  {/if}
  {#if 'top' in question}
    <NumberField
      label="How many to find"
      whole
      min={1}
      max={Math.max(1, slices.length - 1)}
      bind:value={question.top}
    />
  {:else if question.task === 'compare'}
    <SelectField label="Compare" options={slices} bind:value={question.first} />
    <SelectField label="With" options={slices} bind:value={question.second} />
  {/if}
  {#if !withoutStrategy}<SelectField
      label="How cases are picked"
      options={strategies}
      bind:value={labelling.strategy}
    />{/if}
</div>

<style>
  .fields:not(:has(:global(*))) {
    display: none;
  }
</style>
