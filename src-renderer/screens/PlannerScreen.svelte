<script lang="ts" module>
  import type { Scenario } from '../../shared/forecast';

  // Kept outside the component, so that it survives a look at the plan.
  const scenario = $state<Scenario>({
    groupShare: 0.3,
    group: { baseRate: 0.3, tpr: 0.7, fpr: 0.3 },
    reference: { baseRate: 0.3, tpr: 0.7, fpr: 0.15 },
    figure: 'fpr',
    goal: { kind: 'verdict' },
    tolerance: 0.05,
    level: 0.95,
  });
</script>

<script lang="ts">
  import { OUTCOME_FIGURES } from '../../shared/figures';
  import { forecastBlocks } from '../../shared/presentation/forecast';
  import { GLOSSARY } from '../../shared/presentation/glossary';
  import Blocks from '../blocks/Blocks.svelte';
  import {
    Card,
    figureOptions,
    GoalFields,
    NumberField,
    Page,
    SelectField,
    TaskStatus,
    Terms,
    Validity,
  } from '../components';
  import { query } from '../state';

  const SHARE = { percent: true, min: 0.1, max: 99.9 };
  const RATES = ['baseRate', 'tpr', 'fpr'] as const;
  const SIDES = [
    { key: 'group', title: 'The group' },
    { key: 'reference', title: 'The reference group' },
  ] as const;
  const FIGURE_OPTIONS = figureOptions(OUTCOME_FIGURES);

  const validity = new Validity();
  const task = query('planner.scenario', () => (validity.holds ? { scenario } : null), { delayMs: 250 });
</script>

<Page
  title="Planner"
  purpose="How many labels would an audit need? Say what you expect to find; no data is needed."
>
  <div class="split even">
    <div class="stack" oninput={validity.oninput}>
      <Card title="What you want to learn">
        <div class="fields">
          <SelectField label="Gap in" options={FIGURE_OPTIONS} bind:value={scenario.figure} />
          <GoalFields bind:goal={scenario.goal} />
          <NumberField
            label="Tolerance (points)"
            hint="The largest gap too small to matter."
            percent
            min={0}
            max={99}
            bind:value={scenario.tolerance}
          />
          <NumberField
            label="Level (%)"
            hint="How sure the audit must be."
            percent
            min={50}
            max={99.9}
            bind:value={scenario.level}
          />
        </div>
      </Card>
      <Card
        title="What you expect"
        hint="Rough guesses will do; the starting values are only an example. The two groups make up all the cases."
      >
        {#each SIDES as { key, title } (key)}
          <fieldset>
            <legend>{title}</legend>
            <div class="fields">
              {#if key === 'group'}
                <NumberField label="Share of cases (%)" {...SHARE} bind:value={scenario.groupShare} />
              {:else}
                <NumberField
                  label="Share of cases (%)"
                  {...SHARE}
                  bind:value={() => 1 - scenario.groupShare, (share) => (scenario.groupShare = 1 - share)}
                />
              {/if}
              {#each RATES as rate (rate)}
                <NumberField label="{GLOSSARY[rate].term} (%)" {...SHARE} bind:value={scenario[key][rate]} />
              {/each}
            </div>
          </fieldset>
        {/each}
        <Terms keys={['reference', ...RATES]} />
      </Card>
    </div>
    <Card
      title="Labels needed"
      hint="For cases drawn at random and simply counted. With scores to learn from and chosen labels, an audit usually needs fewer: see Labels needed, under Results."
    >
      <TaskStatus {task} label="Forecasting" quiet />
      {#if !validity.holds}
        <p class="muted">Correct the marked field to see a forecast.</p>
      {:else if task.valid}
        <div aria-busy={task.busy}><Blocks blocks={forecastBlocks(task.valid)} /></div>
      {/if}
      <Terms keys={['gap', 'within', 'interval', 'points']} />
    </Card>
  </div>
</Page>
