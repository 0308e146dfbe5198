<script lang="ts">
  import type { LabelMeaning } from '../../shared/trail';
  import { Dialog, RadioGroup, TextField, type Option } from '../components';
  import { amendmentPrompt, filePrompt, leavingPrompt, meaningPrompt } from '../state';
  import FileChooser from './FileChooser.svelte';

  const MEANINGS: Option<LabelMeaning | null>[] = [
    { value: 'same', label: 'The same meaning', hint: 'Only the words differ. Every label stays as it is.' },
    {
      value: 'opposite',
      label: 'The opposite',
      hint: 'Every yes becomes a no, and every no a yes. The score’s direction, the favourable prediction and the file’s own outcomes are yours to check.',
    },
    {
      value: 'new-question',
      label: 'A new question',
      hint: 'The labels are set aside, and their cases are asked again. They return if you go back to this question.',
    },
  ];

  let reason = $state('');
  let meaning = $state<LabelMeaning | null>(null);

  function settleMeaning(answer: LabelMeaning | null): void {
    meaningPrompt.answer(answer);
    meaning = null;
  }

  function amend(answer: string | null): void {
    amendmentPrompt.answer(answer);
    reason = '';
  }
</script>

{#if filePrompt.question}
  {#key filePrompt.question}
    <FileChooser question={filePrompt.question} onanswer={(chosen) => filePrompt.answer(chosen)} />
  {/key}
{/if}

{#if amendmentPrompt.question}
  <Dialog
    title="Amend the plan"
    submitLabel="Record amendment"
    ready={reason.trim() !== ''}
    onclose={() => amend(null)}
    onsubmit={() => amend(reason.trim())}
  >
    <p>
      The plan is on record, so the report will print this change with its date and your reason. No label is
      lost.
    </p>
    <TextField label="Reason for the change" required bind:value={reason} />
  </Dialog>
{/if}

{#if meaningPrompt.question}
  {const { cause, changes, binary } = $derived(meaningPrompt.question)}
  <Dialog
    title="What do the labels mean now?"
    submitLabel="Record the answer"
    ready={meaning !== null}
    wide
    onclose={() => settleMeaning(null)}
    onsubmit={() => settleMeaning(meaning)}
  >
    <p>{cause}</p>
    <ul>
      {#each changes as change, place (place)}<li>{change}</li>{/each}
    </ul>
    <RadioGroup
      label="Compared with the old outcome, the new one is"
      options={MEANINGS.filter(({ value }) => binary || value !== 'opposite')}
      bind:value={meaning}
    />
    <p class="small muted">
      The report prints your answer. Export any request list again, since it has the old words.
    </p>
  </Dialog>
{/if}

{#if leavingPrompt.question}
  <Dialog
    title="Save your changes?"
    submitLabel="Save"
    onclose={() => leavingPrompt.answer(null)}
    onsubmit={() => leavingPrompt.answer('save')}
  >
    <p>This screen has changes that are not yet in the project.</p>
    {#snippet actions()}
      <button type="button" onclick={() => leavingPrompt.answer('discard')}>Discard</button>
    {/snippet}
  </Dialog>
{/if}
