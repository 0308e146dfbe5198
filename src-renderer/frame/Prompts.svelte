<script lang="ts">
  import Dialog from '../components/Dialog.svelte';
  import TextField from '../components/TextField.svelte';
  import { filePrompt } from '../state/choose-file';
  import { leavingPrompt } from '../state/navigation.svelte';
  import { amendmentPrompt } from '../state/project.svelte';
  import FileChooser from './FileChooser.svelte';

  let reason = $state('');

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
  <Dialog title="Amend the plan" onclose={() => amend(null)} onsubmit={() => amend(reason.trim())}>
    <p>
      The plan is on record, so the report will print this change with its date and your reason. No label is
      lost.
    </p>
    <TextField label="Reason for the change" required bind:value={reason} />
    {#snippet actions()}
      <button class="primary" disabled={reason.trim() === ''}>Record amendment</button>
    {/snippet}
  </Dialog>
{/if}

{#if leavingPrompt.question}
  <Dialog
    title="Save your changes?"
    onclose={() => leavingPrompt.answer(null)}
    onsubmit={() => leavingPrompt.answer('save')}
  >
    <p>This screen has changes that are not yet in the project.</p>
    {#snippet actions()}
      <button type="button" onclick={() => leavingPrompt.answer('discard')}>Discard</button>
      <button class="primary">Save</button>
    {/snippet}
  </Dialog>
{/if}
