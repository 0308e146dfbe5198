<script lang="ts">
  import { isAmountsOnly } from '../../../shared/controls';
  import { countOf } from '../../../shared/format';
  import { concernsOutcomes } from '../../../shared/figures';
  import { crossCheckBlocks } from '../../../shared/presentation/cross-check';
  import { kindOf } from '../../../shared/presentation/kinds';
  import { tallyBlocks } from '../../../shared/presentation/label-tally';
  import { methodBlocks } from '../../../shared/presentation/method';
  import { questionsOf, statementsOf } from '../../../shared/presentation/questions';
  import { when } from '../../../shared/presentation/tables';
  import type { AttributeResult, Results } from '../../../shared/results';
  import { isWeighed, type BinaryMapping } from '../../../shared/settings';
  import Blocks from '../../blocks/Blocks.svelte';
  import { Card, GoTo, Notice, Pills, Tabs, TaskStatus, Terms } from '../../components';
  import { attributeInFocus, goToMethod, opened, query, trailHead, viewpoint } from '../../state';
  import AssessmentResults from './AssessmentResults.svelte';
  import FigureDetails from './FigureDetails.svelte';
  import FindingsPanel from './FindingsPanel.svelte';
  import ForecastPanel from './ForecastPanel.svelte';
  import PairsCard from './PairsCard.svelte';
  import QuestionPanel from './QuestionPanel.svelte';
  import SensitivityPanel from './SensitivityPanel.svelte';
  import SummaryCard from './SummaryCard.svelte';
  import Warnings from './Warnings.svelte';

  interface Props {
    mapping: BinaryMapping;
  }

  const { mapping }: Props = $props();
  const { view, audit } = $derived(opened);

  const task = query('results.fairness', () => ({ project: view.path }), { revision: trailHead });
  const results = $derived(task.valid);
  const attribute = $derived(results && attributeInFocus(results));
  // Every other question that the plan can ask is answered by the assessment.
  const opening = $derived(audit.settings.labelling.question.task === 'fairness' ? 'findings' : 'assessment');
  const subject = $derived(results && attribute && { results, attribute, mapping });
  const hasOutcomes = $derived(Boolean(results && concernsOutcomes(results)));
  const questions = $derived(
    questionsOf(mapping).filter(
      ({ key, topics }) =>
        subject &&
        (key !== 'errors' || hasOutcomes) &&
        topics.some(({ overall, body, details, onScreen }) =>
          [overall, body, details, onScreen].some((part) => part?.(subject).length),
        ),
    ),
  );
  const tabs = $derived([
    { value: 'findings', label: 'Findings' },
    ...questions.map(({ key, name }) => ({ value: key, label: name })),
    ...when(!isAmountsOnly(mapping), { value: 'sensitivity', label: 'Sensitivity' }),
    ...when(
      (hasOutcomes && !isWeighed(audit.settings)) || opening === 'assessment',
      { value: 'forecast', label: 'Labels needed' },
      { value: 'assessment', label: 'Accuracy and cost' },
    ),
    { value: 'method', label: 'Method' },
  ]);
  const tab = $derived(tabs.find(({ value }) => value === viewpoint.resultsTab)?.value ?? opening);
  const question = $derived(questions.find(({ key }) => key === tab));

  function gapCount(results: Results, attribute: AttributeResult): string | undefined {
    const gaps = statementsOf({ results, attribute, mapping }).filter(
      ({ verdict }) => verdict === 'gap',
    ).length;
    return gaps > 0 ? countOf(gaps, 'gap') : undefined;
  }
</script>

{#snippet warnings(results: Results, folded: boolean)}
  <Warnings warnings={results.warnings} {results} stale={task.busy} {folded} />
{/snippet}

<TaskStatus {task} label="Working out the figures" />
{#if results && attribute}
  <Tabs label="Results" options={tabs} bind:value={() => tab, (next) => (viewpoint.resultsTab = next)}>
    {#if tab === 'findings'}
      <SummaryCard {results} {mapping}>{@render warnings(results, false)}</SummaryCard>
    {:else}
      {@render warnings(results, true)}
    {/if}
    {#if tab !== 'assessment'}
      <Pills
        label="Show by"
        options={results.attributes.map((each) => ({
          value: each.name,
          label: each.name,
          hint: gapCount(results, each),
        }))}
        bind:value={() => attribute.name, (name) => (viewpoint.attribute = name)}
      />
    {/if}
    {#if tab === 'findings'}
      <FindingsPanel {results} {attribute} {mapping} />
    {:else if question}
      <QuestionPanel
        subject={{ results, attribute, mapping }}
        title={question.title}
        topics={question.topics}
      />
      {#if question.key === 'errors'}
        <FigureDetails {results} {attribute} {mapping} />
      {:else if question.key === 'decisions'}
        {#if kindOf(mapping).offers.lending && mapping.decision && (mapping.score ?? mapping.within?.length)}<PairsCard
          />{/if}
        <Terms
          keys={['favourableRate', 'impactRatio', 'fourFifths', 'shortfall', 'fisher', 'scoreDifference']}
        />
      {/if}
    {:else if tab === 'sensitivity'}
      <SensitivityPanel {results} {attribute} {mapping} />
    {:else if tab === 'forecast'}
      <ForecastPanel {results} {attribute} {mapping} />
    {:else if tab === 'assessment'}
      <AssessmentResults nested />
    {:else}
      <Card title="How the figures were worked out">
        {#snippet actions()}
          <button type="button" onclick={goToMethod}>Change the estimator or prior</button>
        {/snippet}
        <Blocks blocks={methodBlocks(results, mapping)} />
        <Terms keys={['estimator', 'scope', 'primary', 'level', 'firm', 'priorScale', 'seed']} />
      </Card>
      {#if hasOutcomes}
        <Card title="Model-free intervals" hint="The same gaps from the labelled cases alone.">
          <Blocks blocks={crossCheckBlocks(results, attribute)} />
        </Card>
        <Card title="Labels">
          <Blocks blocks={tallyBlocks(audit.tally)} />
          <Terms keys={['label', 'supplied', 'chosen']} />
        </Card>
      {/if}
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
