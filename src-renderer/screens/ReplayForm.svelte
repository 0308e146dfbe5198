<script lang="ts" module>
  import type { Block } from '../../shared/presentation/blocks';
  import { Task } from '../state';

  // A replay takes minutes, so it goes on, and its answer is kept, while the auditor is on another screen.
  const task = new Task<Block[]>();
  let replayed = '';

  function turnTo(subject: string): void {
    if (replayed !== subject) task.reset();
    replayed = subject;
  }
</script>

<script lang="ts">
  import { untrack } from 'svelte';
  import { needsOutcomes, PLANNED_FIGURES } from '../../shared/figures';
  import { formatCount } from '../../shared/format';
  import { classReplayBlocks } from '../../shared/presentation/class-replay';
  import { GLOSSARY } from '../../shared/presentation/glossary';
  import { fairnessReplayBlocks } from '../../shared/presentation/replay';
  import { classReplaySchema, fairnessReplaySchema } from '../../shared/replay';
  import { CLASS_STRATEGIES, FAIRNESS_STRATEGIES } from '../../shared/settings';
  import Blocks from '../blocks/Blocks.svelte';
  import {
    Card,
    CheckboxGroup,
    figureOptions,
    METHOD_OPTIONS,
    NumberField,
    optionsOf,
    strategyOptions,
    TaskStatus,
    Terms,
  } from '../components';
  import { opened } from '../state';
  import QuestionFields from '../steps/label/QuestionFields.svelte';

  const { view, audit } = $derived(opened);
  const id = $props.id();
  const BUDGETS = [10, 40, 100, 200, 500, 1000, 2000];
  const MODEL_FREE = { value: 'model-free', label: 'Model-free', hint: GLOSSARY.crossCheck.meaning } as const;

  untrack(() => turnTo(`${view.id} ${audit.settingsEntry}`));

  const { settings, population } = untrack(() => audit);
  const budgets = BUDGETS.filter((budget) => budget <= population.analysed);
  const usual = fairnessReplaySchema.parse({});

  let labelling = $state(structuredClone(settings.labelling));
  const gaps = $state({ ...usual, budgets: usual.budgets.filter((budget) => budgets.includes(budget)) });
  const classes = $state(classReplaySchema.omit({ question: true }).parse({}));

  const isFairness = $derived(labelling.question.task === 'fairness');
  const request = $derived(isFairness ? gaps : classes);
  const choices = $derived(
    isFairness ? [gaps.budgets, gaps.methods, gaps.strategies, gaps.figures] : [classes.strategies],
  );
  const isComplete = $derived(choices.every((chosen) => chosen.length > 0));

  function replay(): void {
    const { question } = labelling;
    const project = view.path;
    task.reset();
    void task.run(async (call) =>
      question.task === 'fairness'
        ? fairnessReplayBlocks(await call('replay.fairness', { project, request: gaps }))
        : classReplayBlocks(
            await call('replay.classes', { project, request: { ...classes, question } }),
            settings.mapping,
          ),
    );
  }
</script>

<div class="split" style:--columns="minmax(0, 2fr) minmax(0, 3fr)">
  <Card title="What to replay">
    {#snippet actions()}
      <button class="primary" form={id} disabled={!isComplete || task.busy}>Replay</button>
    {/snippet}
    <form {id} class="stack" onsubmit={replay}>
      <QuestionFields bind:labelling withoutStrategy />
      {#if isFairness}
        <CheckboxGroup
          label="Numbers of labels"
          options={optionsOf(budgets, formatCount)}
          bind:values={gaps.budgets}
        />
        <CheckboxGroup
          label="Estimators"
          options={[...METHOD_OPTIONS, MODEL_FREE]}
          bind:values={gaps.methods}
        />
        <CheckboxGroup
          label="Ways to pick cases"
          options={strategyOptions(FAIRNESS_STRATEGIES)}
          bind:values={gaps.strategies}
        />
        <CheckboxGroup
          label="Figures"
          options={figureOptions(PLANNED_FIGURES.filter(needsOutcomes))}
          bind:values={gaps.figures}
        />
      {:else}
        <CheckboxGroup
          label="Ways to pick cases"
          options={strategyOptions(CLASS_STRATEGIES)}
          bind:values={classes.strategies}
        />
      {/if}
      <NumberField
        label="Runs"
        hint="More runs give steadier figures, and take longer."
        whole
        min={1}
        max={100_000}
        bind:value={request.runs}
      />
    </form>
  </Card>
  <Card title="What the replay found">
    <TaskStatus {task} label="Replaying" />
    {#if task.value}
      <Blocks blocks={task.value} />
      <Terms keys={isFairness ? ['coverage', 'estimator', 'interval', 'points', 'seed'] : ['rank', 'seed']} />
    {:else if !task.busy && !task.failure}
      <p class="muted">
        {isComplete
          ? 'Nothing yet. Choose what to compare, and press Replay.'
          : 'Tick at least one of each kind.'}
      </p>
    {/if}
  </Card>
</div>
