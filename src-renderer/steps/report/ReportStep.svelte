<script lang="ts">
  import { countOf } from '../../../shared/format';
  import { GoTo, labelled, Notice, Page, Tabs } from '../../components';
  import { opened } from '../../state';
  import Doubts from '../Doubts.svelte';
  import { NarrativeEditor } from './narrative.svelte';
  import NarrativeCard from './NarrativeCard.svelte';
  import ReportPreview from './ReportPreview.svelte';
  import SignCard from './SignCard.svelte';

  const TABS = labelled({ write: 'Write and sign', preview: 'Preview' });
  let tab = $state('write');
  const narrative = new NarrativeEditor();
  const { askable, unspent, areWanted } = $derived(opened.counts);
  const due = $derived(areWanted ? Math.min(unspent, askable) : 0);
</script>

<Page
  title="Report"
  purpose="A signed PDF with the findings, the plan, the method and all that is needed to check them. It holds no single case’s data."
>
  <Tabs label="Report" options={TABS} bind:value={tab}>
    <!-- Hidden and not removed, so that a look at the preview does not lose a report that is being written. -->
    <div hidden={tab !== 'write'}>
      <div class="split">
        <NarrativeCard {narrative} />
        <div class="stack">
          <Doubts />
          {#if due > 0}
            <Notice>
              The plan calls for {countOf(due, 'more label')}. You can report now, but the report will say
              that labelling stopped early.
              {#snippet actions()}<GoTo screen="label" label="Back to Label" />{/snippet}
            </Notice>
          {/if}
          <SignCard {narrative} />
        </div>
      </div>
    </div>
    {#if tab === 'preview'}<ReportPreview />{/if}
  </Tabs>
</Page>
