<script lang="ts">
  import { untrack } from 'svelte';
  import { questionText } from '../../../shared/presentation/terms';
  import { GoTo, labelled, Page, Tabs } from '../../components';
  import { app, opened, receiveDroppedData, settleEdits, viewpoint } from '../../state';
  import Batches from './Batches.svelte';
  import BudgetCard from './BudgetCard.svelte';
  import LabellingSetup from './LabellingSetup.svelte';
  import LabelLoop from './LabelLoop.svelte';
  import LiveProgress from './LiveProgress.svelte';
  import type { ReturnedFile } from './ReturnedPreview.svelte';
  import SecondReader from './SecondReader.svelte';

  const { audit, settings } = $derived(opened);

  type Tab = NonNullable<typeof viewpoint.labelTab>;
  const TABS = labelled<Tab>({
    cases: 'One at a time',
    batches: 'In batches',
    second: 'Second reader',
    setup: 'Question and columns',
  });
  const opening = untrack(() => (audit.awaitsList ? 'batches' : 'cases'));
  const tab = $derived(viewpoint.labelTab ?? opening);
  const question = $derived(questionText(settings.labelling.question, settings.mapping));
  let returned = $state.raw<ReturnedFile | null>(null);

  async function show(next: Tab): Promise<void> {
    if (next === tab || !(await settleEdits())) return;
    // A file under review must not pass from one reader's answers to the other's.
    if (next === 'second' || tab === 'second') returned = null;
    viewpoint.labelTab = next;
  }

  receiveDroppedData((file) => {
    returned = { file, isCopy: !app.info?.nativeDialogs };
    if (tab !== 'second') void show('batches');
  });
</script>

<Page
  title="Label"
  purpose="Look up what really happened in the cases that best answer your question: {question}"
>
  {#snippet actions()}<GoTo screen="results" label="Continue to Results" />{/snippet}
  <Tabs label="Ways to label" options={TABS} bind:value={() => tab, show}>
    {#if tab === 'setup'}
      <LabellingSetup onsaved={() => (viewpoint.labelTab = opening)} />
    {:else if tab === 'second'}
      <SecondReader bind:returned />
    {:else}
      <div class="split even">
        <div class="stack">
          {#if tab === 'cases'}
            <LabelLoop />
          {:else}
            <Batches bind:returned />
          {/if}
          <BudgetCard />
        </div>
        <LiveProgress />
      </div>
    {/if}
  </Tabs>
</Page>
