<script lang="ts">
  import type { Snippet } from 'svelte';

  /** Open for as long as it is in the page. */
  interface Props {
    title: string;
    wide?: boolean;
    onclose: () => void;
    submitLabel: string;
    /** Whether the dialog may be submitted yet. */
    ready?: boolean;
    onsubmit: () => void;
    children: Snippet;
    /** Buttons between Cancel and the one that submits. */
    actions?: Snippet;
  }

  const {
    title,
    wide = false,
    onclose,
    submitLabel,
    ready = true,
    onsubmit,
    children,
    actions,
  }: Props = $props();
  const id = $props.id();

  function showModal(dialog: HTMLDialogElement): () => void {
    const opener = document.activeElement;
    dialog.showModal();
    return () => {
      if (opener instanceof HTMLElement) opener.focus();
    };
  }
</script>

<dialog class={['card', { wide }]} aria-labelledby={id} {onclose} {@attach showModal}>
  <form class="stack" {onsubmit}>
    <h2 {id}>{title}</h2>
    {@render children()}
    <div class="row end">
      <button type="button" onclick={onclose}>Cancel</button>
      {@render actions?.()}
      <button class="primary" disabled={!ready}>{submitLabel}</button>
    </div>
  </form>
</dialog>

<style>
  dialog {
    width: 30rem;
    padding: var(--space-5);
    color: inherit;
    box-shadow: var(--shadow);
  }

  .wide {
    width: 44rem;
  }

  dialog::backdrop {
    background: rgb(10 14 20 / 0.5);
  }
</style>
