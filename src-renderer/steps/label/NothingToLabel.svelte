<script lang="ts">
  import { countOf } from '../../../shared/format';
  import { GoTo, TaskStatus } from '../../components';
  import { opened, saveSettings, Task } from '../../state';

  const { audit, counts } = $derived(opened);
  const { tally, population, settings, warnings } = $derived(audit);
  const unlabelled = $derived(population.analysed - counts.known);
  const setAside = $derived(tally.notFound + tally.skipped);
  const isOneSided = $derived(
    !settings.labelling.askBothSides &&
      [...warnings, ...population.warnings].some(({ code }) => code === 'one-sided-labels'),
  );
  const saving = new Task<boolean>();

  function askBothSides(): void {
    void saving.run((ask) => saveSettings({ labelling: { ...settings.labelling, askBothSides: true } }, ask));
  }
</script>

{#if unlabelled <= 0}
  <h2>Every case has its outcome</h2>
  <p>All {countOf(population.analysed, 'case')} are labelled, so there is nothing to look up.</p>
{:else if settings.mapping.frequency}
  <h2>These rows cannot be labelled</h2>
  <p>A row with a frequency stands for several people, so its outcome must come with the file.</p>
{:else}
  <h2>There are no more cases to ask for</h2>
  <p>
    {countOf(unlabelled, 'case')} will stay without a label.
    {#if setAside > 0}Skipped or not found: {countOf(setAside, 'case')}.{/if}
    {#if unlabelled > setAside}
      {isOneSided
        ? 'The outcomes so far lie on one side of the threshold, which suggests that the other side has none to find.'
        : `Outside the question, or with an outcome that can never be known: ${countOf(unlabelled - setAside, 'case')}.`}
    {/if}
  </p>
{/if}
<div class="row">
  <GoTo screen="results" label="See the results" primary />
  {#if isOneSided && unlabelled > setAside}
    <button onclick={askBothSides}>Those outcomes exist: ask for them</button>
  {/if}
</div>
<TaskStatus task={saving} label="Saving" />
