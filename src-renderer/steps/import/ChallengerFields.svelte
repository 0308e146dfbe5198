<script lang="ts">
  import type { Mapping, ScoreColumn } from '../../../shared/settings';
  import type { ColumnProfile } from '../../../shared/source';
  import { TaskStatus } from '../../components';
  import { opened, Task } from '../../state';
  import ColumnField from './ColumnField.svelte';
  import { middleThreshold } from './mapping-draft';
  import ScoreFields from './ScoreFields.svelte';

  interface Props {
    challenger: ScoreColumn | undefined;
    score: ScoreColumn | null;
    event: string;
    reading: Pick<Mapping, 'missing' | 'decimalMark'>;
    profiles: ColumnProfile[];
    problem?: string;
  }

  let { challenger = $bindable(), score, event, reading, profiles, problem }: Props = $props();
  const describing = new Task<Pick<ScoreColumn, 'scale' | 'bands'>>();
  const profileOf = (column: string): ColumnProfile | undefined =>
    profiles.find(({ name }) => name === column);
  let isOpen = $state(challenger !== undefined);

  async function setColumn(column: string | null): Promise<void> {
    describing.reset();
    challenger = column !== null && score ? { ...$state.snapshot(score), column } : undefined;
    if (!challenger || challenger.column === score?.column) return;
    const chosen = challenger;
    const { missing, decimalMark } = reading;
    const kind = await describing.run((ask) =>
      ask('project.describeScore', {
        project: opened.view.path,
        column: chosen.column,
        missing,
        decimalMark,
      }),
    );
    if (kind) challenger = { ...chosen, ...kind, threshold: middleThreshold(kind, profileOf(chosen.column)) };
  }
</script>

{#if score ?? challenger}
  <details class="card" bind:open={isOpen}>
    <summary>Compare with another model or threshold</summary>
    <fieldset class="stack" aria-label="Challenger">
      <p class="muted">
        Both are judged on the same labels, and more of the labels go to cases on which they disagree. For
        another threshold, choose the same column again.
      </p>
      <ColumnField
        label="Challenger’s column"
        none="No challenger"
        {profiles}
        {problem}
        bind:value={() => challenger?.column ?? null, setColumn}
      />
      <TaskStatus task={describing} label="Looking at the scores" />
      {#if challenger}
        <ScoreFields
          bind:score={challenger}
          {event}
          profile={profileOf(challenger.column)}
          problemWith={() => undefined}
        />
      {/if}
    </fieldset>
  </details>
{/if}
