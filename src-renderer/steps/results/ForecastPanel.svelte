<script lang="ts">
  import { needsOutcomes, OUTCOME_FIGURES, SCORE_FIGURES, type PlannedFigure } from '../../../shared/figures';
  import type { Goal } from '../../../shared/forecast';
  import { findingsOf, isFirm, type Subject } from '../../../shared/presentation/compared-gaps';
  import { forecastBlocks } from '../../../shared/presentation/forecast';
  import { quoted } from '../../../shared/presentation/terms';
  import Blocks from '../../blocks/Blocks.svelte';
  import {
    Card,
    figureOptions,
    GoalFields,
    optionsOf,
    SelectField,
    TaskStatus,
    Terms,
    Validity,
  } from '../../components';
  import { opened, query, trailHead } from '../../state';

  const { results, attribute, mapping }: Subject = $props();
  const { view } = $derived(opened);

  let chosenGroup = $state('');
  let chosenFigure = $state<PlannedFigure>();
  let goal = $state.raw<Goal>({ kind: 'verdict' });

  /** The open question that concerns the most people. */
  const suggested = $derived.by(() => {
    const planned = results.primaryFigures.filter(needsOutcomes);
    const findings = findingsOf(attribute, [...planned, 'accuracy']).sort(
      (a, b) => b.group.rows - a.group.rows,
    );
    return findings.find(({ gap }) => gap.verdict !== 'not-estimable' && !gap.firm) ?? findings.at(0);
  });
  const names = $derived(attribute.groups.filter((group) => group.gaps).map((group) => group.name));
  const group = $derived(names.includes(chosenGroup) ? chosenGroup : suggested?.group.name);
  const figure = $derived(chosenFigure ?? suggested?.figure ?? 'accuracy');

  const isFirmNow = $derived(
    findingsOf(attribute, [figure]).some((finding) => finding.group.name === group && isFirm(finding)),
  );
  const validity = new Validity();
  const task = query(
    'planner.forecast',
    () =>
      group === undefined || !validity.holds
        ? null
        : { project: view.path, request: { attribute: attribute.name, group, figure, goal } },
    { revision: trailHead, delayMs: 300 },
  );
</script>

<Card title="How many more labels?" hint="A forecast for one gap from {quoted(attribute.reference)}.">
  {#if group === undefined}
    <p>There is only one group, so there is no gap to forecast.</p>
  {:else}
    <div class="fields" oninput={validity.oninput}>
      <SelectField
        label="Group"
        options={optionsOf(names)}
        bind:value={() => group, (name) => (chosenGroup = name)}
      />
      <SelectField
        label="Figure"
        options={figureOptions([...OUTCOME_FIGURES, ...(mapping.score ? SCORE_FIGURES : [])], mapping)}
        bind:value={() => figure, (next) => (chosenFigure = next)}
      />
      <GoalFields bind:goal />
    </div>
    <TaskStatus {task} label="Forecasting" />
    {#if task.fresh}<Blocks blocks={forecastBlocks(task.fresh, isFirmNow)} />{/if}
    <Terms keys={['gap', 'within', 'tolerance', 'interval', 'points']} />
  {/if}
</Card>
