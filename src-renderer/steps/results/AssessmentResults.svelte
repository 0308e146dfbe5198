<script lang="ts">
  import { accuracyBlocks } from '../../../shared/presentation/assessed-accuracy';
  import {
    overallCalibrationBlocks,
    sliceCalibrationBlocks,
  } from '../../../shared/presentation/assessed-calibration';
  import { confusionBlocks, costBasis, costBlocks } from '../../../shared/presentation/assessed-mistakes';
  import { assessmentFindingBlocks, assessmentMethodBlocks } from '../../../shared/presentation/assessment';
  import { slicingsOf } from '../../../shared/presentation/slices';
  import Blocks from '../../blocks/Blocks.svelte';
  import { Card, labelled, Pills, Tabs, TaskStatus, Terms } from '../../components';
  import { goToMethod, opened, query, trailHead, viewpoint } from '../../state';
  import CostsDialog from '../plan/CostsDialog.svelte';
  import ComparePanel from './ComparePanel.svelte';
  import Warnings from './Warnings.svelte';

  interface Props {
    /** It lies within another row of tabs. */
    nested?: boolean;
  }

  const { nested = false }: Props = $props();
  const { view, settings } = $derived(opened);

  const TABS = labelled({
    findings: 'Overview',
    accuracy: 'Accuracy',
    calibration: 'Calibration error',
    confusion: 'Confusion',
    cost: 'Cost',
    compare: 'Compare two',
    method: 'Prior and method',
  });

  const task = query('results.assessment', () => ({ project: view.path }), { revision: trailHead });
  const assessment = $derived(task.valid);
  const slicings = $derived(assessment ? slicingsOf(assessment, settings.mapping) : []);

  const tab = $derived(viewpoint.assessmentTab);
  let editingCosts = $state(false);
  let by = $state<string | null>(null);

  const slicing = $derived(slicings.find((each) => each.by === by) ?? slicings[0]);
  const warnings = $derived(
    // A binary audit's other warnings are on the page already.
    assessment?.warnings.filter(
      ({ topic }) => topic === 'classifier' || settings.mapping.kind === 'classes',
    ) ?? [],
  );
</script>

<TaskStatus {task} label="Assessing the model" />
{#if assessment}
  <Tabs label="Assessment" options={TABS} minor={nested} bind:value={viewpoint.assessmentTab}>
    {#if tab !== 'findings'}<Warnings {warnings} stale={task.busy} folded />{/if}
    {#if !['findings', 'confusion', 'method'].includes(tab)}
      <Pills
        label="Show by"
        options={slicings.map((each) => ({ value: each.by, label: each.title }))}
        bind:value={() => slicing.by, (next) => (by = next)}
      />
    {/if}
    {#if tab === 'findings'}
      <Card title="How well the model predicts">
        <Warnings {warnings} stale={task.busy} folded={false} />
        <Blocks blocks={assessmentFindingBlocks(assessment, settings)} />
        <Terms keys={['accuracy', 'confidence', 'interval', 'points']} />
      </Card>
    {:else if tab === 'accuracy'}
      <Card title="Accuracy">
        <Blocks blocks={accuracyBlocks(assessment, slicing)} />
        <Terms keys={['accuracy', 'interval', 'rank']} />
      </Card>
    {:else if tab === 'calibration'}
      <Card title="Calibration error">
        <Blocks
          blocks={[...overallCalibrationBlocks(assessment), ...sliceCalibrationBlocks(assessment, slicing)]}
        />
        <Terms keys={['calibration', 'confidence', 'reliability', 'ece']} />
      </Card>
    {:else if tab === 'confusion'}
      <Card title="What is mistaken for what">
        <Blocks blocks={confusionBlocks(assessment, settings.mapping)} />
        <Terms keys={['confusion', 'interval']} />
      </Card>
    {:else if tab === 'cost'}
      <Card title="Expected cost">
        {#snippet actions()}
          <button type="button" onclick={() => (editingCosts = true)}>Edit costs…</button>
        {/snippet}
        <Blocks blocks={[costBasis(assessment), ...costBlocks(assessment, slicing)]} />
        <Terms keys={['expectedCost', 'interval']} />
      </Card>
    {:else if tab === 'compare'}
      <ComparePanel {assessment} by={slicing.by} />
    {:else}
      <Card title="How the model was assessed">
        {#snippet actions()}
          <button type="button" onclick={goToMethod}>Change the prior</button>
        {/snippet}
        <Blocks blocks={assessmentMethodBlocks(assessment, settings)} />
        <Terms keys={['prior', 'posterior', 'level', 'seed']} />
      </Card>
    {/if}
  </Tabs>
{/if}

{#if editingCosts}<CostsDialog onclose={() => (editingCosts = false)} />{/if}
