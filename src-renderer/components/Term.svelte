<script lang="ts">
  import { GLOSSARY, type TermKey } from '../../shared/presentation/glossary';

  /** A word that explains itself when pointed at or focused. */
  interface Props {
    key: TermKey;
    /** In place of the glossary's own word. */
    label?: string;
  }

  const { key, label }: Props = $props();
  const id = $props.id();
  const MARGIN = 8;

  let word: HTMLElement;
  let tip: HTMLElement;

  function show(): void {
    tip.togglePopover(true);
    const { left, top, bottom } = word.getBoundingClientRect();
    const { offsetWidth, offsetHeight } = tip;
    const fitsBelow = bottom + offsetHeight + MARGIN < innerHeight;
    tip.style.left = `${Math.max(MARGIN, Math.min(left, innerWidth - offsetWidth - 3 * MARGIN))}px`;
    tip.style.top = `${fitsBelow ? bottom : Math.max(0, top - offsetHeight)}px`;
  }

  function hide(): void {
    tip.togglePopover(false);
  }
</script>

<span role="presentation" onmouseenter={show} onmouseleave={hide}>
  <button type="button" aria-describedby={id} bind:this={word} onfocus={show} onclick={show} onblur={hide}>
    {label ?? GLOSSARY[key].term}
  </button><span {id} role="tooltip" class="card" popover="auto" bind:this={tip}>
    {GLOSSARY[key].meaning}
  </span>
</span>

<style>
  button {
    display: inline;
    min-height: 0;
    padding: 0;
    border: 0;
    background: none;
    font: inherit;
    text-align: inherit;
    text-decoration: underline dotted var(--line-strong);
    text-underline-offset: 0.2em;
    cursor: help;
  }

  [popover] {
    inset: auto;
    width: min(22rem, 90vw);
    margin: 0;
    padding: var(--space-2) var(--space-3);
    color: var(--text);
    font: var(--text-body) / 1.5 var(--font);
    text-align: left;
    white-space: normal;
    box-shadow: var(--shadow);
  }
</style>
