<script lang="ts">
  import type { WarningCode } from '../../../shared/estimates';
  import type { Side } from '../../../shared/figures';
  import { kindOf } from '../../../shared/presentation/kinds';
  import { outcomeText } from '../../../shared/presentation/terms';
  import type { Mapping, ScoreColumn } from '../../../shared/settings';
  import type { ColumnProfile } from '../../../shared/source';
  import { Card, Notice, RadioGroup, TaskStatus, TextField, type Option } from '../../components';
  import { opened, Task } from '../../state';
  import ChallengerFields from './ChallengerFields.svelte';
  import AmountFields from './AmountFields.svelte';
  import ColumnField from './ColumnField.svelte';
  import OutcomeFields from './OutcomeFields.svelte';
  import { eventOf, hasOnlyAmounts, middleThreshold, type BinaryDraft } from './mapping-draft';
  import ScoreFields from './ScoreFields.svelte';
  import TierFields from './TierFields.svelte';
  import YesNoColumnFields from './YesNoColumnFields.svelte';

  interface Props {
    binary: BinaryDraft;
    reading: Pick<Mapping, 'auditKind' | 'missing' | 'decimalMark'>;
    missingIn: Mapping['missingIn'];
    profiles: ColumnProfile[];
    problemWith: (setting: string) => string | undefined;
    /** What the file's own outcomes say against the choices. */
    doubts: readonly WarningCode[];
  }

  let {
    binary = $bindable(),
    missingIn = $bindable(),
    reading,
    profiles,
    problemWith,
    doubts,
  }: Props = $props();
  const describing = new Task<Pick<ScoreColumn, 'scale' | 'bands'>>();
  const profileOf = (column: string): ColumnProfile | undefined =>
    profiles.find(({ name }) => name === column);

  const event = $derived(eventOf(binary));
  const sides: Option<Side | null>[] = $derived([
    { value: 'negative', label: `“Will not ${event}”`, hint: 'As with defaulting or reoffending' },
    { value: 'positive', label: `“Will ${event}”`, hint: 'As with repaying or qualifying' },
  ]);
  const isLending = $derived(reading.auditKind === 'lending');
  /** Without a score or outcomes, a lender's file predicts nothing, and only its decisions need explaining. */
  const predicts = $derived(!isLending || binary.score !== null || binary.outcome !== null);
  const DECISIONS: Option<Side | null>[] = [
    { value: 'positive', label: 'Approved' },
    { value: 'negative', label: 'Denied' },
  ];
  const OBSERVABLE: Option<BinaryDraft['observable']>[] = [
    { value: 'all', label: 'Everyone’s', hint: 'Whatever the model predicted' },
    { value: 'favourable', label: 'Only the favoured', hint: 'Such as those approved or released' },
    { value: 'unfavourable', label: 'Only the others', hint: 'Such as those flagged for a check' },
  ];

  async function setScoreColumn(column: string | null): Promise<void> {
    describing.reset();
    binary.score =
      column === null ? null : { column, scale: 'points', threshold: 0, reversed: false, bands: [] };
    if (column === null) return;
    const { missing, decimalMark } = reading;
    const kind = await describing.run((ask) =>
      ask('project.describeScore', { project: opened.view.path, column, missing, missingIn, decimalMark }),
    );
    if (kind)
      binary.score = {
        column,
        reversed: false,
        ...kind,
        threshold: middleThreshold(kind, profileOf(column)),
      };
  }
</script>

{#snippet prediction()}
  <Card title="What the model predicts">
    <TextField
      label="The model predicts that a person will…"
      placeholder="e.g. default on the loan"
      hint="In your own words. The findings and the report use them."
      bind:value={binary.event}
    />
    <RadioGroup
      label="Which prediction is favourable to the person?"
      options={sides}
      bind:value={binary.favourable}
    />
  </Card>
{/snippet}

{#if !isLending && !hasOnlyAmounts(binary)}{@render prediction()}{/if}
<Card
  title={isLending ? 'Where the decisions are' : 'Where the predictions are'}
  hint="A score, the decisions that were recorded, or both."
>
  <ColumnField
    label="Score column"
    none="No score"
    {profiles}
    problem={problemWith('score')}
    bind:value={() => binary.score?.column ?? null, setScoreColumn}
  />
  <TaskStatus task={describing} label="Looking at the scores" />
  {#if binary.score}
    <ScoreFields bind:score={binary.score} {event} profile={profileOf(binary.score.column)} {problemWith} />
  {/if}
  {#if binary.tiers ?? (binary.score && kindOf(reading).offers.risk)}<TierFields
      bind:binary
      {problemWith}
    />{/if}
  <YesNoColumnFields
    label="Decision column"
    meaning={!isLending || (predicts && !binary.favourable)
      ? `“will ${event}”`
      : { positive: '“approved”', negative: '“denied”', unsaid: 'yes' }[binary.favourable ?? 'unsaid']}
    hint={`${predicts && binary.favourable === 'negative' ? 'Yes is the unfavourable decision, such as Denied. ' : ''}Unknown is no decision, and leaves the case out.`}
    missing={reading.missing}
    bind:missingIn
    none="None: the threshold decides"
    {profiles}
    problem={problemWith('decision')}
    bind:value={binary.decision}
  />
  {#if !predicts && binary.decision}
    <RadioGroup
      label="Applicants with those values were"
      options={DECISIONS}
      bind:value={binary.favourable}
    />
  {/if}
  {#if doubts.includes('score-direction')}
    <Notice tone="warning">The outcomes in the file run against these choices. Check their direction.</Notice>
  {/if}
</Card>
{#if isLending && predicts}{@render prediction()}{/if}
{#if kindOf(reading).offers.lending || binary.amounts}
  <AmountFields bind:amounts={binary.amounts} {profiles} problem={problemWith('amounts')} />
{/if}

{#if !hasOnlyAmounts(binary) || binary.outcome}
  <Card
    title="True outcomes"
    hint="They may be absent, partial or complete. An empty cell is a case not yet labelled."
  >
    <YesNoColumnFields
      label="Outcome column"
      meaning="“{outcomeText('positive', { event })}”"
      hint="Unknown is a case not yet labelled."
      missing={reading.missing}
      bind:missingIn
      none="None: I will label cases"
      {profiles}
      problem={problemWith('outcome')}
      bind:value={binary.outcome}
    />
    <RadioGroup
      label="Whose outcome can ever be known?"
      options={OBSERVABLE}
      bind:value={binary.observable}
    />
    {#if doubts.includes('one-sided-labels') && binary.observable === 'all'}
      <Notice tone="warning">
        The file has outcomes on one side of the decision only. If the rest can never be known, say so here.
      </Notice>
    {/if}
  </Card>
{/if}
{#if predicts}
  <OutcomeFields
    bind:others={binary.otherOutcomes}
    bind:followUp={binary.followUp}
    missing={reading.missing}
    bind:missingIn
    isUrged={doubts.includes('immature-outcomes')}
    {profiles}
    {problemWith}
  />
{/if}
<ChallengerFields
  bind:challenger={binary.challenger}
  score={binary.score}
  {event}
  {reading}
  {profiles}
  problem={problemWith('challenger')}
/>
