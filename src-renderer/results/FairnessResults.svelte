<script lang="ts">
  import type { Figure } from '../../shared/figures';
  import { countOf } from '../../shared/format';
  import { calibrationBlocks } from '../../shared/presentation/calibration';
  import { findingsOf, withVerdict } from '../../shared/presentation/compared-gaps';
  import { crossCheckBlocks } from '../../shared/presentation/cross-check';
  import { examinerBlocks } from '../../shared/presentation/examiner';
  import { attributeFindingBlocks, leadingFinding } from '../../shared/presentation/findings';
  import { forestBlocks } from '../../shared/presentation/gap-charts';
  import { tallyBlocks } from '../../shared/presentation/label-tally';
  import { methodBlocks } from '../../shared/presentation/method';
  import { coverageSentence, verdictGuide, verdictSummary } from '../../shared/presentation/verdict-summary';
  import type { Audit, ProjectView } from '../../shared/project';
  import type { AttributeResult } from '../../shared/results';
  import type { BinaryMapping } from '../../shared/settings';
  import Card from '../components/Card.svelte';
  import Tabs from '../components/Tabs.svelte';
  import TaskStatus from '../components/TaskStatus.svelte';
  import { goTo } from '../state/navigation.svelte';
  import { query } from '../state/task.svelte';
  import AssessmentResults from './AssessmentResults.svelte';
  import AttributeChoice from './AttributeChoice.svelte';
  import Blocks from './Blocks.svelte';
  import FigureDetails from './FigureDetails.svelte';
  import ForecastPanel from './ForecastPanel.svelte';
  import SensitivityPanel from './SensitivityPanel.svelte';
  import Terms from './Terms.svelte';
  import VerdictGrid from './VerdictGrid.svelte';
  import Warnings from './Warnings.svelte';

  interface Props {
    view: ProjectView;
    audit: Audit;
    mapping: BinaryMapping;
  }

  const { view, audit, mapping }: Props = $props();

  const TABS = [
    { value: 'findings', label: 'Findings' },
    { value: 'figures', label: 'Figures' },
    { value: 'decisions', label: 'Impact ratios' },
    { value: 'calibration', label: 'Calibration' },
    { value: 'sensitivity', label: 'Sensitivity' },
    { value: 'forecast', label: 'Labels needed' },
    { value: 'classifier', label: 'Classifier' },
    { value: 'method', label: 'Method' },
  ] as const;

  const task = query('results.fairness', () => ({ project: view.path }), { revision: () => view.head.hash });
  // After a failure the last figures may describe settings that no longer hold.
  const results = $derived(task.failure ? undefined : task.value);

  let tab = $state<(typeof TABS)[number]['value']>('findings');
  let attributeName = $state('');
  let chosenFigure = $state<Figure>();

  const attribute = $derived(
    results?.attributes.find(({ name }) => name === attributeName) ?? results?.attributes.at(0),
  );
  const figure = $derived(chosenFigure ?? audit.settings.plan.primaryFigures[0]);

  function gapCount(each: AttributeResult): string | undefined {
    const gaps = withVerdict(findingsOf(each, audit.settings.plan.primaryFigures), 'gap').length;
    return gaps > 0 ? countOf(gaps, 'gap') : undefined;
  }

  function showFigure(wanted: Figure): void {
    chosenFigure = wanted;
    tab = 'figures';
  }
</script>

<TaskStatus {task} label="Working out the figures" />
{#if results}
  {const leading = $derived(leadingFinding(results, mapping))}
  <Card title="Summary">
    <div class="stack tight">
      {#if leading}<p class="leading">{leading}</p>{/if}
      <p>{verdictSummary(results)} {coverageSentence(results)}</p>
    </div>
    <Warnings warnings={results.warnings} settings={audit.settings} {results} stale={task.busy} />
  </Card>

  {#if attribute}
    <Tabs label="Results" options={TABS} bind:value={tab}>
      {#if tab !== 'classifier'}
        <AttributeChoice
          options={results.attributes.map((each) => ({
            value: each.name,
            label: each.name,
            hint: gapCount(each),
          }))}
          bind:value={() => attribute.name, (name) => (attributeName = name)}
        />
      {/if}
      {#if tab === 'findings'}
        {const forests = $derived(
          results.primaryFigures.flatMap((each) => forestBlocks(results, attribute, each, mapping)),
        )}
        <Card title="Findings by {attribute.name}">
          <Blocks blocks={attributeFindingBlocks(results, attribute, mapping)} />
          <VerdictGrid {results} {attribute} {mapping} onchoose={showFigure} />
          <p class="small muted">
            Each group’s rate, with its gap from the reference in points. {verdictGuide(results)}
          </p>
          <Terms
            keys={['points', 'interval', 'tolerance', 'reference', 'firm', 'notEstimable', 'exploratory']}
          />
        </Card>
        {#if forests.length > 0}
          <Card title="Gaps against the tolerance"><Blocks blocks={forests} /></Card>
        {/if}
      {:else if tab === 'figures'}
        <FigureDetails
          {results}
          {attribute}
          {mapping}
          bind:figure={() => figure, (next) => (chosenFigure = next)}
        />
      {:else if tab === 'decisions'}
        <Card title="Impact ratios" hint="The figures that examiners already use. They need no labels.">
          <Blocks blocks={examinerBlocks(results, attribute, mapping)} />
          <Terms
            keys={['favourableRate', 'impactRatio', 'fourFifths', 'shortfall', 'fisher', 'scoreDifference']}
          />
        </Card>
      {:else if tab === 'calibration'}
        <Card title="Calibration" hint="Whether the same score means the same thing in each group.">
          <Blocks blocks={calibrationBlocks(results, attribute, mapping)} />
        </Card>
      {:else if tab === 'sensitivity'}
        <SensitivityPanel {view} {results} attribute={attribute.name} />
      {:else if tab === 'forecast'}
        <ForecastPanel {view} {results} {attribute} />
      {:else if tab === 'classifier'}
        <AssessmentResults {view} settings={audit.settings} told={results.warnings} />
      {:else}
        <Card title="How the figures were worked out">
          {#snippet actions()}
            <button type="button" onclick={() => goTo('plan')}>Change the estimator or prior</button>
          {/snippet}
          <Blocks blocks={methodBlocks(results)} />
          <Terms keys={['estimator', 'scope', 'primary', 'level', 'priorScale', 'seed']} />
        </Card>
        <Card title="Cross-check" hint="The same gaps from the labelled cases alone.">
          <Blocks blocks={crossCheckBlocks(results, attribute)} />
        </Card>
        <Card title="Labels">
          <Blocks blocks={tallyBlocks(audit.tally)} />
          <Terms keys={['label', 'supplied', 'chosen']} />
        </Card>
      {/if}
    </Tabs>
  {:else}
    <div><button type="button" onclick={() => goTo('groups')}>Define groups</button></div>
    <AssessmentResults {view} settings={audit.settings} told={results.warnings} />
  {/if}
{/if}

<style>
  .leading {
    max-width: 62rem;
    font-size: var(--text-large);
  }
</style>
