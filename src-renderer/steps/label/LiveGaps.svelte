<script lang="ts">
  import { needsOutcomes, type PlannedFigure } from '../../../shared/figures';
  import { FIRST_LABELS } from '../../../shared/outcomes';
  import { allStatements, tallySentence } from '../../../shared/presentation/findings';
  import { narrowingBlocks } from '../../../shared/presentation/narrowing';
  import { settlementSentence } from '../../../shared/presentation/verdict-summary';
  import type { Results } from '../../../shared/results';
  import type { BinaryMapping } from '../../../shared/settings';
  import Blocks from '../../blocks/Blocks.svelte';
  import { figureOptions, optionsOf, SelectField, TaskStatus, Terms } from '../../components';
  import { attributeInFocus, opened, viewpoint } from '../../state';
  import { followLabels } from './follow-labels.svelte';
  import Settled from './Settled.svelte';

  interface Props {
    mapping: BinaryMapping;
  }

  const { mapping }: Props = $props();
  const { view, settings } = $derived(opened);

  /** The first figures that rested on any label, against which the narrowing is shown. */
  let earliest: Results | undefined;

  const task = followLabels(async (call) => {
    const now = await call('results.fairness', { project: view.path });
    if (!earliest || earliest.labelled === 0 || earliest.labelled > now.labelled)
      earliest =
        opened.counts.collected > FIRST_LABELS
          ? await call('labels.firstResults', { project: view.path })
          : now;
    return { now, earlier: earliest };
  });

  const attributes = $derived(task.value?.now.attributes ?? []);
  // What to show is judged by the earlier figures, so that the chart does not change its subject between labels.
  const first = $derived(task.value && attributeInFocus(task.value.earlier));
  const attribute = $derived(attributes.find(({ name }) => name === first?.name));
  const planned = $derived(settings.plan.primaryFigures.filter(needsOutcomes));
  const figures: PlannedFigure[] = $derived(planned.length > 0 ? planned : ['accuracy']);
  const figure = $derived(figures.find((each) => each === viewpoint.figure) ?? figures[0]);
</script>

<TaskStatus {task} label="Working out the intervals" quiet={task.value?.now.labelled !== 0} />
{#if task.value}
  {const { now, earlier } = $derived(task.value)}
  {const sentence = $derived(settlementSentence(now))}
  {#if sentence}<Settled settled={now.openVerdicts === 0} {sentence} />{/if}
  {#if now.labelled === 0}
    <p class="muted">
      The intervals for accuracy and error rates appear with the first label, and narrow as more come in.
      Favourable rates need no labels.
    </p>
  {:else if attribute}
    <div class="fields">
      <SelectField
        label="Figure"
        options={figureOptions(figures, mapping)}
        bind:value={() => figure, (next) => (viewpoint.figure = next)}
      />
      <SelectField
        label="By"
        options={optionsOf(attributes.map(({ name }) => name))}
        bind:value={() => attribute.name, (name) => (viewpoint.attribute = name)}
      />
    </div>
    <Blocks blocks={narrowingBlocks({ results: now, attribute, mapping }, earlier, figure)} />
  {/if}
  <p class="small muted">{tallySentence(allStatements({ results: now, mapping }))}</p>
  <Terms keys={['gap', 'points', 'interval', 'crossCheck', 'firm', 'inconclusive', 'notEstimable']} />
{/if}
