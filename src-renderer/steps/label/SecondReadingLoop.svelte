<script lang="ts">
  import { countOf } from '../../../shared/format';
  import { opened } from '../../state';
  import CaseCard from './CaseCard.svelte';
  import { LabelQueue, type Second } from './label-queue.svelte';
  import QueueStatus from './QueueStatus.svelte';

  interface Props {
    second: Second;
    ondone: () => void;
  }

  const { second, ondone }: Props = $props();
  const open = $derived(opened.audit.tally.secondReading?.open ?? 0);
  const queue = new LabelQueue(
    () => open === 0,
    () => second,
  );
</script>

<section class="card stack" aria-label="Case to label">
  <div class="row spread">
    <p class="muted">Second reading by {second.reader}: {countOf(open, 'case')} left</p>
    <button class={{ primary: open === 0 }} onclick={ondone}>
      {open === 0 ? 'See the agreement' : 'Stop'}
    </button>
  </div>
  {#if open === 0}
    <h2>Every case drawn has been read again</h2>
  {:else if queue.current}
    <CaseCard current={queue.current} {queue} />
  {/if}
  <QueueStatus {queue} />
</section>

<style>
  section {
    max-width: 48rem;
  }
</style>
