<script lang="ts">
  import { formatCount, formatDateTime } from '../../shared/format';
  import { GLOSSARY } from '../../shared/presentation/glossary';
  import { capitalised } from '../../shared/presentation/terms';
  import type { TrailLine } from '../../shared/trail';
  import {
    DataTable,
    Dialog,
    Notice,
    optionsOf,
    Page,
    SelectField,
    TaskStatus,
    TextField,
  } from '../components';
  import { announce, opened, query, saveFile, Task, trailHead } from '../state';
  import { takeBack } from '../steps/label/label-queue.svelte';
  import CorrectionDialog from './CorrectionDialog.svelte';

  const { view } = $derived(opened);
  const PAGE_SIZE = 50;
  const HASH_SHOWN = 10;

  let sought = $state('');
  let kind = $state<TrailLine['kind']>();
  let actor = $state<string>();
  let offset = $state(0);
  let doubted = $state.raw<TrailLine | null>(null);
  let corrected = $state.raw<TrailLine | null>(null);
  const page = query(
    'trail.page',
    () => ({ project: view.path, offset, count: PAGE_SIZE, caseId: sought.trim(), kind, actor }),
    { revision: trailHead },
  );
  const action = new Task();

  function exportTrail(): Promise<void> {
    return saveFile(action, 'save-table', `${view.name} trail.csv`, (ask, target) =>
      ask('trail.export', { project: view.path, ...target }),
    );
  }

  function confirm(line: TrailLine): void {
    doubted = null;
    void action.run(async (ask) => {
      await takeBack(ask, view.path, line);
      announce(`Entry ${line.entry} is taken back.`);
    });
  }
</script>

<Page title="Trail" purpose={GLOSSARY.trail.meaning}>
  {#snippet actions()}<button onclick={exportTrail}>Export the trail…</button>{/snippet}
  <TaskStatus task={action} label="Working" />
  <TaskStatus task={page} label="Reading the trail" quiet />
  {#if page.value}
    {const { total, lines, actors, kinds, fault, dataFault } = $derived(page.value)}
    {const isLast = $derived(offset + PAGE_SIZE >= total)}
    {#if fault === null && dataFault === null}
      <Notice tone="good">Every seal is intact: the trail is unbroken, and the rows are as imported.</Notice>
    {/if}
    <div class="card stack tight">
      <div class="fields">
        <TextField
          label="Find a case"
          placeholder="Its whole identifier"
          hint="Shows its whole story, even within a batch."
          bind:value={() => sought, (next) => ([sought, offset] = [next, 0])}
        />
        <SelectField
          label="Kind of entry"
          options={[
            { value: undefined, label: 'Any' },
            ...optionsOf(kinds, (each) => capitalised(each.replaceAll('-', ' '))),
          ]}
          bind:value={() => kind, (next) => ([kind, offset] = [next, 0])}
        />
        <SelectField
          label="Person"
          options={[{ value: undefined, label: 'Anyone' }, ...optionsOf(actors)]}
          bind:value={() => actor, (next) => ([actor, offset] = [next, 0])}
        />
      </div>
      <div class="row spread">
        <span class="muted" role="status">
          {#if total === 0}
            {(kind ?? actor) ? 'No entry matches.' : 'No entry is about a case with that identifier.'}
          {:else}
            {formatCount(offset + 1)} to {formatCount(offset + lines.length)} of {formatCount(total)}, newest
            first.
          {/if}
        </span>
        {#if total > PAGE_SIZE}
          <div class="row">
            <button disabled={offset === 0} onclick={() => (offset -= PAGE_SIZE)}>Newer</button>
            <button disabled={isLast} onclick={() => (offset += PAGE_SIZE)}> Older </button>
            <button
              disabled={isLast}
              onclick={() => (offset = Math.floor((total - 1) / PAGE_SIZE) * PAGE_SIZE)}
            >
              Oldest
            </button>
          </div>
        {/if}
      </div>
      <DataTable label="Entries" columns={['Entry', 'When', 'Who', 'What', 'Hash']}>
        {#snippet head()}<th scope="col"><span class="visually-hidden">Action</span></th>{/snippet}
        {#each lines as line (line.entry)}
          <tr>
            <th scope="row">{line.entry}</th>
            <td class="muted unbroken" title={line.at}>{formatDateTime(line.at)}</td>
            <td class="who">{line.actor}</td>
            <td class="prose what">
              {line.description}
              {#if line.withdrawn}<strong>No longer stands.</strong>{/if}
            </td>
            <td class="muted unbroken"><code title={line.hash}>{line.hash.slice(0, HASH_SHOWN)}</code></td>
            <td class="unbroken action">
              {#if line.standing}
                <button
                  class="quiet"
                  aria-label="Correct entry {line.entry}"
                  onclick={() => (corrected = line)}
                >
                  Correct
                </button>
              {/if}
              {#if line.undoable}
                <button
                  class="quiet"
                  aria-label="Take back entry {line.entry}"
                  onclick={() => (doubted = line)}
                >
                  Take back
                </button>
              {/if}
            </td>
          </tr>
        {/each}
      </DataTable>
    </div>
  {/if}
</Page>

{#if corrected?.standing}
  <CorrectionDialog
    answer={corrected.standing}
    description={corrected.description}
    onclose={() => (corrected = null)}
  />
{/if}

{#if doubted}
  {const line = $derived(doubted)}
  <Dialog
    title="Take back entry {line.entry}?"
    submitLabel="Take back"
    onclose={() => (doubted = null)}
    onsubmit={() => confirm(line)}
  >
    <p>{line.description}</p>
    <p class="muted">
      The entry stays on the trail, and a new one records that it was taken back. Any case that was asked for
      is open again.
    </p>
  </Dialog>
{/if}

<style>
  tr {
    vertical-align: baseline;
  }

  .who {
    min-width: 9rem;
  }

  .what {
    width: 55%;
    min-width: 16rem;
  }

  .action {
    padding: 0;
  }
</style>
