<script lang="ts" generics="Value">
  import type { Snippet } from 'svelte';
  import type { Draft } from '../state/draft.svelte';
  import TaskStatus from './TaskStatus.svelte';

  /** A step's form, whose one next action stays in view. */
  interface Props {
    draft: Draft<Value>;
    submitLabel: string;
    /** Follows a save that succeeded. */
    onsaved: () => void;
    children: Snippet;
  }

  const { draft, submitLabel, onsaved, children }: Props = $props();

  async function submit(event: SubmitEvent): Promise<void> {
    event.preventDefault();
    if (await draft.save()) onsaved();
  }

  // Enter in a field would otherwise take the next action, which may be to fix the plan.
  function ignoreEnter(event: KeyboardEvent): void {
    if (event.key === 'Enter' && event.target instanceof HTMLInputElement) event.preventDefault();
  }
</script>

<!-- svelte-ignore a11y_no_noninteractive_element_interactions -->
<form class="stack" onsubmit={submit} onkeydown={ignoreEnter}>
  {@render children()}
  <div class="stack tight bar">
    <TaskStatus task={draft.saving} label="Saving" />
    <div class="row">
      <p class="muted" role="status">{draft.problem ?? (draft.changed ? 'Changes not yet saved.' : '')}</p>
      {#if draft.changed}<button type="button" onclick={() => draft.discard()}>Discard changes</button>{/if}
      <button class="primary" disabled={draft.problem !== null}>{submitLabel}</button>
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

  .row {
    justify-content: flex-end;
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
