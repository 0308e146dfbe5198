<script lang="ts">
  import { tick, untrack } from 'svelte';
  import { isAmountsOnly } from '../../../shared/controls';
  import { countOf, formatCount, formatTolerance } from '../../../shared/format';
  import { list } from '../../../shared/presentation/blocks';
  import { GLOSSARY } from '../../../shared/presentation/glossary';
  import { groupSentences, mappingSentences } from '../../../shared/presentation/read-back';
  import { FOUR_FIFTHS } from '../../../shared/settings';
  import Blocks from '../../blocks/Blocks.svelte';
  import { Card, Notice, NumberField, Page, SettingsForm, TextField } from '../../components';
  import { currentStep, Draft, goTo, opened, sessionTask, updateProject, viewpoint } from '../../state';
  import Doubts from '../Doubts.svelte';
  import QuestionFields from '../label/QuestionFields.svelte';
  import { problemWithQuestion } from '../label/questions';
  import VisibleColumns from '../label/VisibleColumns.svelte';
  import CostsDialog from './CostsDialog.svelte';
  import EditionOffer from './EditionOffer.svelte';
  import MethodFields from './MethodFields.svelte';
  import PlanRecordCard from './PlanRecordCard.svelte';
  import PrimaryFigures from './PrimaryFigures.svelte';

  const { view, audit, settings } = $derived(opened);
  const mapping = $derived(settings.mapping);
  const { askable } = $derived(opened.counts);
  const readBack = $derived([
    ...mappingSentences(settings, audit.population),
    ...groupSentences(audit.population),
  ]);
  const hasModel = $derived(!isAmountsOnly(mapping));
  let editingCosts = $state(false);

  const draft = new Draft({
    saved() {
      // A matrix may hold a million costs, so it has a dialog of its own and stays out of the draft.
      const { bins, prior, strength } = settings.assessment;
      return {
        plan: settings.plan,
        analysis: settings.analysis,
        assessment: { bins, prior, strength },
        labelling: settings.labelling,
      };
    },
    problemWith: ({ plan, labelling }) =>
      plan.primaryFigures.length === 0
        ? 'Choose at least one primary figure.'
        : problemWithQuestion(labelling.question),
    toSettings: (value) => ({
      ...value,
      assessment: { ...value.assessment, costs: settings.assessment.costs },
    }),
  });
  const plan = $derived(draft.value.plan);
  /** A share typed where points are asked for, such as 0.05, is under this. */
  const SMALLEST_USUAL_TOLERANCE = 0.005;
  const tolerance = $derived(draft.value.analysis.tolerance);
  const collected = $derived(audit.tally.random + audit.tally.chosen);
  const asksOfCost = $derived(draft.value.labelling.question.task === 'most-costly');
  const shown = $derived(draft.value.labelling.visibleColumns.length);
  const caseName = $derived(mapping.id === null ? 'the row’s number' : 'the identifier');
  const budgetHint = $derived.by(() => {
    if (askable === 0) return undefined;
    const advice =
      mapping.kind === 'binary'
        ? 'The Planner, at the top of the window, can advise.'
        : `A clear answer can take 20 or more for each of the ${formatCount(audit.population.classes.length)} classes.`;
    return `How many outcomes you mean to look up, of ${formatCount(askable)} that can be asked for. ${advice}`;
  });

  /** Results sends the auditor here for the method, which is folded away at the foot of the form. */
  function revealIfSought(summary: HTMLElement): void {
    if (!untrack(() => viewpoint.seeksMethod)) return;
    viewpoint.seeksMethod = false;
    summary.click();
    // After the new screen has been scrolled to its top.
    void tick().then(() => summary.focus());
  }

  function proceed(): void {
    void sessionTask.run(async (ask) => {
      const fixed = audit.plan.fixed ? view : await ask('plan.fix', { project: view.path });
      updateProject(fixed);
      await goTo(currentStep(fixed));
    });
  }
</script>

{#snippet ratioTolerance()}
  <NumberField
    label="Tolerance, as a ratio"
    hint="A ratio from this to its inverse is of no concern: 0.8 allows 0.8 to 1.25."
    min={0.01}
    max={1}
    bind:value={
      () => draft.value.analysis.ratioTolerance ?? FOUR_FIFTHS,
      (ratio) => (draft.value.analysis.ratioTolerance = ratio)
    }
  />
{/snippet}

{#snippet costs()}
  <div class="row">
    <button type="button" onclick={() => (editingCosts = true)}>Edit costs…</button>
    <span class="muted">
      {settings.assessment.costs ? 'Your own costs are in use.' : 'Every mistake costs 1.'}
    </span>
  </div>
{/snippet}

<Page
  title="Plan"
  purpose="Record what the audit will examine before any result is seen. The defaults suit most audits."
>
  <SettingsForm {draft} submitLabel={audit.plan.fixed ? 'Continue' : 'Record the plan'} onsaved={proceed}>
    <div class="split">
      <div class="stack">
        <Card
          title="What is audited"
          hint={audit.plan.fixed
            ? undefined
            : 'Fill these in now. The report prints a blank as “Not stated”, and adding it later is an amendment.'}
        >
          <div class="fields">
            <TextField label="System" placeholder="Its name, version and operator" bind:value={plan.system} />
            <TextField label="Period" placeholder="e.g. January to December 2025" bind:value={plan.period} />
          </div>
          {#if hasModel}<TextField
              label="Definition of the outcome"
              placeholder="e.g. 90 days past due within two years of the decision"
              bind:value={plan.outcomeDefinition}
            />{/if}
        </Card>

        <Card title="What will count as a finding">
          {#if mapping.kind === 'binary' && hasModel}
            <PrimaryFigures bind:figures={plan.primaryFigures} {mapping} />
          {/if}
          <div class="fields">
            {#if hasModel}<NumberField
                label="Tolerance, in points"
                hint={GLOSSARY.tolerance.meaning}
                percent
                min={0}
                max={99}
                bind:value={draft.value.analysis.tolerance}
              />
              {#if mapping.auditKind === 'lending'}{@render ratioTolerance()}{/if}{/if}
            <NumberField
              label="Level, in per cent"
              hint={GLOSSARY.level.meaning}
              percent
              min={50}
              max={99.9}
              bind:value={draft.value.analysis.level}
            />
          </div>
          {#if tolerance > 0 && tolerance < SMALLEST_USUAL_TOLERANCE}
            <Notice tone="warning">
              The tolerance is {formatTolerance(tolerance)}, so small that hardly any gap could be found
              within it. Did you mean {formatTolerance(100 * tolerance)}?
            </Notice>
          {/if}
        </Card>

        {#if hasModel}<Card
            title="Labelling"
            hint={askable === 0 ? 'There is no case left to ask for, so you can pass over this.' : undefined}
          >
            <QuestionFields bind:labelling={draft.value.labelling} />
            {#if asksOfCost}{@render costs()}{/if}
            <NumberField label="Label budget" hint={budgetHint} whole min={0} bind:value={plan.labelBudget} />
            {#if askable > 0 && plan.labelBudget > askable + collected}
              <Notice tone="warning">
                The budget is more than the {countOf(askable + collected, 'case')} that can be labelled. Did you
                mean a smaller one?
              </Notice>
            {/if}
            <details>
              <summary>
                What a labeller sees: {shown === 0
                  ? `only ${caseName}`
                  : `${caseName} and ${countOf(shown, 'other column')}`}
              </summary>
              <VisibleColumns bind:visible={draft.value.labelling.visibleColumns} />
            </details>
          </Card>

          <details class="card">
            <summary {@attach revealIfSought}>Statistical method{asksOfCost ? '' : ' and costs'}</summary>
            <MethodFields
              bind:analysis={draft.value.analysis}
              bind:assessment={draft.value.assessment}
              binary={mapping.kind === 'binary'}
            />
            {#if mapping.kind === 'binary' && mapping.auditKind !== 'lending'}{@render ratioTolerance()}{/if}
            {#if !asksOfCost}{@render costs()}{/if}
          </details>
        {/if}
      </div>
      <div class="stack">
        <EditionOffer />
        <PlanRecordCard />
        <Doubts />
        <Card title="Also part of the plan" hint="From Import and Groups.">
          <Blocks blocks={list(readBack)} />
        </Card>
      </div>
    </div>
  </SettingsForm>
</Page>

{#if editingCosts}<CostsDialog onclose={() => (editingCosts = false)} />{/if}
