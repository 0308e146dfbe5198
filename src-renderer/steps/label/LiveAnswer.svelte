<script lang="ts">
  import { answerSentence, leaderBlocks, settledSentence } from '../../../shared/presentation/answer';
  import { questionText } from '../../../shared/presentation/terms';
  import Blocks from '../../blocks/Blocks.svelte';
  import { TaskStatus } from '../../components';
  import { opened } from '../../state';
  import { followLabels } from './follow-labels.svelte';
  import Settled from './Settled.svelte';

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
  <Settled settled={answer.settled} sentence={settledSentence(answer, settings)} />
  <Blocks blocks={leaderBlocks(answer, settings)} />
{/if}
