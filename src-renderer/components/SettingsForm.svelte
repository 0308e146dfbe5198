<script lang="ts" generics="Value">
  import type { Snippet } from 'svelte';
  import { project, type Draft } from '../state';
  import Notice from './Notice.svelte';
  import TaskStatus from './TaskStatus.svelte';

  /** A step's form, whose one next action stays in view. */
  interface Props {
    draft: Draft<Value>;
    /** Gives way to “Amend the plan” where that is what saving would do. */
    submitLabel: string;
    /** Follows a save that succeeded. */
    onsaved: () => void;
    children: Snippet;
  }

  const { draft, submitLabel, onsaved, children }: Props = $props();
  const amends = $derived(draft.changed && Boolean(project.view?.audit?.plan.fixed));

  async function submit(): Promise<void> {
    if (await draft.save()) onsaved();
  }

  // The last step's button was in the same place, and the second click of a double click would take this step too.
  function ignoreSecondClick(event: MouseEvent): void {
    if (event.detail > 1) event.preventDefault();
  }

  /** The browser cannot point at a wrong value that is folded away. */
  function unfold({ target }: Event): void {
    if (target instanceof Element) target.closest('details')?.setAttribute('open', '');
  }
</script>

<form class="stack" onsubmit={submit} oninvalidcapture={unfold}>
  <!-- With its first submit button disabled, Enter in a field cannot take the step, which may be to fix the plan. -->
  <input type="submit" disabled hidden />
  {@render children()}
  <div class="stack tight bar">
    {#if draft.overtaken}
      <Notice tone="warning">
        These settings have just been changed in another window or program. Your edits are kept: save them in
        its place, or discard them to see the change.
      </Notice>
    {/if}
    <TaskStatus task={draft.saving} label="Saving" />
    <div class="row end">
      <p class="muted" role="status">{draft.problem ?? (draft.changed ? 'Changes not yet saved.' : '')}</p>
      {#if draft.changed}<button type="button" onclick={() => draft.discard()}>Discard changes</button>{/if}
      <button class="primary" disabled={draft.problem !== null} onclick={ignoreSecondClick}>
        {amends ? 'Amend the plan' : submitLabel}
      </button>
    </div>
  </div>
</form>

<style>
  .bar {
    margin-bottom: calc(-1 * var(--space-5));
    padding-block: var(--space-3);
    border-top: 1px solid var(--line);
    background: var(--page);
  }

  @media (height >= 32rem) {
    .bar {
      position: sticky;
      bottom: 0;
      z-index: 1;
    }

    /* A control that takes the focus must not lie under the bar. */
    :global(html:has(form .bar)) {
      scroll-padding-bottom: 5rem;
    }
  }
</style>
