<script lang="ts">
  import { answerSentence, leaderBlocks, settledSentence } from '../../../shared/presentation/answer';
  import { questionText } from '../../../shared/presentation/terms';
  import Blocks from '../../blocks/Blocks.svelte';
  import Notice from '../../components/Notice.svelte';
  import TaskStatus from '../../components/TaskStatus.svelte';
  import { goTo } from '../../state/navigation.svelte';
  import { opened } from '../../state/project.svelte';
  import { followLabels } from './follow-labels.svelte';

  const { view, settings } = $derived(opened);
  const task = followLabels((call) => call('results.answer', { project: view.path }));
  const answer = $derived(task.value);
</script>

<h3>{questionText(settings.labelling.question, settings.mapping)}</h3>
<TaskStatus {task} label="Working out the answer" quiet />
{#if answer}
  {const sureness = $derived(
    answer.certainty ?? Math.min(1, settings.analysis.tolerance / (answer.margin || Number.MIN_VALUE)),
  )}
  <p>{answerSentence(answer, settings)}</p>
  <progress
    aria-label="How near the answer is to being settled"
    value={answer.settled ? 1 : answer.unexamined.length > 0 ? sureness / 2 : sureness}
  ></progress>
  <div role="status">
    {#if answer.settled}
      <Notice tone="good">
        {settledSentence(answer, settings)}
        {#snippet actions()}<button type="button" onclick={() => goTo('results')}>
            See the results
          </button>{/snippet}
      </Notice>
    {:else}
      <p class="muted">{settledSentence(answer, settings)}</p>
    {/if}
  </div>
  <Blocks blocks={leaderBlocks(answer, settings)} />
{/if}
