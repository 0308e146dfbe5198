<script lang="ts">
  import type { Assessment } from '../../../shared/assessment';
  import { comparisonBlocks } from '../../../shared/presentation/answer';
  import { sliceName, sliceNoun } from '../../../shared/presentation/terms';
  import Blocks from '../../blocks/Blocks.svelte';
  import { Card, SelectField, TaskStatus, Terms } from '../../components';
  import { opened, query, trailHead } from '../../state';

  interface Props {
    assessment: Assessment;
    /** An attribute, or null for the predicted classes. */
    by: string | null;
  }

  const { assessment, by }: Props = $props();
  const { view, settings } = $derived(opened);

  let chosenFirst = $state('');
  let chosenSecond = $state('');

  const options = $derived(
    (assessment.attributes.find(({ name }) => name === by)?.groups ?? assessment.classes)
      .filter(({ rows }) => rows > 0)
      .map(({ name }) => ({ value: name, label: sliceName(name, by, settings.mapping) })),
  );
  const first = $derived((options.find(({ value }) => value === chosenFirst) ?? options[0]).value);
  const others = $derived(options.filter(({ value }) => value !== first));
  const second = $derived((others.find(({ value }) => value === chosenSecond) ?? others.at(0))?.value);

  const task = query(
    'results.compare',
    () => (second === undefined ? null : { project: view.path, comparison: { by, first, second } }),
    { revision: trailHead },
  );
</script>

<Card title="Compare two" hint="Is the model more accurate for one {sliceNoun(by, 1)} than for another?">
  {#if second === undefined}
    <p>There is only one, so there is nothing to compare.</p>
  {:else}
    <div class="fields">
      <SelectField label="First" {options} bind:value={() => first, (name) => (chosenFirst = name)} />
      <SelectField
        label="Second"
        options={others}
        bind:value={() => second, (name) => (chosenSecond = name)}
      />
    </div>
    <TaskStatus {task} label="Comparing" quiet />
    {#if task.valid}<Blocks blocks={comparisonBlocks(task.valid, settings)} />{/if}
    <Terms keys={['accuracy', 'tolerance', 'interval', 'points']} />
  {/if}
</Card>
