<script lang="ts">
  import { countOf } from '../../../shared/format';
  import { GoTo } from '../../components';
  import { opened } from '../../state';
  import CaseCard from './CaseCard.svelte';
  import { LabelQueue } from './label-queue.svelte';
  import NothingToLabel from './NothingToLabel.svelte';
  import QueueStatus from './QueueStatus.svelte';

  const { audit } = $derived(opened);
  const { tally, settings } = $derived(audit);
  let pastBudget = $state(false);
  const { askable, unspent } = $derived(opened.counts);
  const exhausted = $derived(askable === 0);
  const spent = $derived(!pastBudget && tally.open === 0 && unspent <= 0);
  const queue = new LabelQueue(() => exhausted || spent);
</script>

<section class="card stack" aria-label="Case to label">
  {#if exhausted || queue.fetching.value?.length === 0}
    <NothingToLabel />
  {:else if spent}
    <h2>The label budget is spent</h2>
    <p>
      The plan allowed {countOf(settings.plan.labelBudget, 'label')}. Stopping here, as planned, is the
      easiest course to defend.
    </p>
    <div class="row">
      <GoTo screen="results" label="See the results" primary />
      <button onclick={() => (pastBudget = true)}>Keep labelling</button>
    </div>
  {:else if queue.current}
    <CaseCard current={queue.current} {queue} />
  {/if}
  <QueueStatus {queue} />
</section>
