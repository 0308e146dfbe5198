<script lang="ts">
  import { countOf } from '../../../shared/format';
  import { calibrationBlocks } from '../../../shared/presentation/calibration';
  import { findingsOf, withVerdict } from '../../../shared/presentation/compared-gaps';
  import { crossCheckBlocks } from '../../../shared/presentation/cross-check';
  import { examinerBlocks } from '../../../shared/presentation/examiner';
  import { leadingFinding } from '../../../shared/presentation/findings';
  import { tallyBlocks } from '../../../shared/presentation/label-tally';
  import { methodBlocks } from '../../../shared/presentation/method';
  import { coverageSentence, verdictSummary } from '../../../shared/presentation/verdict-summary';
  import type { AttributeResult, Results } from '../../../shared/results';
  import type { BinaryMapping } from '../../../shared/settings';
  import Blocks from '../../blocks/Blocks.svelte';
  import { Card, GoTo, labelled, Notice, Pills, Tabs, TaskStatus, Terms } from '../../components';
  import { attributeInFocus, goToMethod, opened, query, trailHead, viewpoint } from '../../state';
  import AssessmentResults from './AssessmentResults.svelte';
  import FigureDetails from './FigureDetails.svelte';
  import FindingsPanel from './FindingsPanel.svelte';
  import ForecastPanel from './ForecastPanel.svelte';
  import SensitivityPanel from './SensitivityPanel.svelte';
  import Warnings from './Warnings.svelte';

  interface Props {
    mapping: BinaryMapping;
  }

  const { mapping }: Props = $props();
  const { view, audit } = $derived(opened);

  const TABS = labelled({
    findings: 'Findings',
    figures: 'Figures',
    decisions: 'Impact ratios',
    calibration: 'Calibration',
    sensitivity: 'Sensitivity',
    forecast: 'Labels needed',
    assessment: 'Accuracy and cost',
    method: 'Method',
  });

  const task = query('results.fairness', () => ({ project: view.path }), { revision: trailHead });
  const results = $derived(task.valid);
  const attribute = $derived(results && attributeInFocus(results));
  // Every other question that the plan can ask is answered by the assessment.
  const opening = $derived(audit.settings.labelling.question.task === 'fairness' ? 'findings' : 'assessment');
  const tab = $derived(viewpoint.resultsTab ?? opening);

  function gapCount(each: AttributeResult): string | undefined {
    const gaps = withVerdict(findingsOf(each, audit.settings.plan.primaryFigures), 'gap').length;
    return gaps > 0 ? countOf(gaps, 'gap') : undefined;
  }
</script>

{#snippet warnings(results: Results, folded: boolean)}
  <Warnings warnings={results.warnings} {results} stale={task.busy} {folded} />
{/snippet}

<TaskStatus {task} label="Working out the figures" />
{#if results && attribute}
  <Tabs label="Results" options={TABS} bind:value={() => tab, (next) => (viewpoint.resultsTab = next)}>
    {#if tab === 'findings'}
      {const leading = $derived(leadingFinding(results, mapping))}
      <section class="card stack tight" aria-label="Summary">
        <p class="leading">{leading ?? verdictSummary(results)}</p>
        <p>{leading ? verdictSummary(results) : ''} {coverageSentence(results)}</p>
        {@render warnings(results, false)}
      </section>
    {:else}
      {@render warnings(results, true)}
    {/if}
    {#if tab !== 'assessment'}
      <Pills
        label="Show by"
        options={results.attributes.map((each) => ({
          value: each.name,
          label: each.name,
          hint: gapCount(each),
        }))}
        bind:value={() => attribute.name, (name) => (viewpoint.attribute = name)}
      />
    {/if}
    {#if tab === 'findings'}
      <FindingsPanel {results} {attribute} {mapping} />
    {:else if tab === 'figures'}
      <FigureDetails {results} {attribute} {mapping} />
    {:else if tab === 'decisions'}
      <Card title="Impact ratios" hint="The figures that examiners already use. They need no labels.">
        <Blocks blocks={examinerBlocks({ results, attribute, mapping })} />
        <Terms
          keys={['favourableRate', 'impactRatio', 'fourFifths', 'shortfall', 'fisher', 'scoreDifference']}
        />
      </Card>
    {:else if tab === 'calibration'}
      <Card title="Calibration" hint="Whether the same score means the same thing in each group.">
        <Blocks blocks={calibrationBlocks({ results, attribute, mapping })} />
        <Terms keys={['calibration', 'score', 'threshold', 'interval']} />
      </Card>
    {:else if tab === 'sensitivity'}
      <SensitivityPanel {results} {attribute} />
    {:else if tab === 'forecast'}
      <ForecastPanel {results} {attribute} {mapping} />
    {:else if tab === 'assessment'}
      <AssessmentResults nested />
    {:else}
      <Card title="How the figures were worked out">
        {#snippet actions()}
          <button type="button" onclick={goToMethod}>Change the estimator or prior</button>
        {/snippet}
        <Blocks blocks={methodBlocks(results)} />
        <Terms keys={['estimator', 'scope', 'primary', 'level', 'firm', 'priorScale', 'seed']} />
      </Card>
      <Card title="Model-free intervals" hint="The same gaps from the labelled cases alone.">
        <Blocks blocks={crossCheckBlocks(results, attribute)} />
      </Card>
      <Card title="Labels">
        <Blocks blocks={tallyBlocks(audit.tally)} />
        <Terms keys={['label', 'supplied', 'chosen']} />
      </Card>
    {/if}
  </Tabs>
{:else if results}
  <Notice>
    No groups are defined, so there are no gaps to report. What follows is about the model as a whole.
    {#snippet actions()}<GoTo screen="groups" label="Define groups" />{/snippet}
  </Notice>
  {@render warnings(results, false)}
  <AssessmentResults />
{/if}

<style>
  section > p {
    max-width: 76rem;
  }

  .leading {
    font-size: var(--text-large);
    font-weight: 600;
  }
</style>
