<script lang="ts">
  import type { Headline } from '../../shared/presentation/blocks';
  import { STANDINGS } from '../../shared/presentation/harm';

  interface Props {
    findings: readonly Headline[];
  }

  const { findings }: Props = $props();
</script>

<ul>
  {#each findings as { standing, label, subject, text }, index (index)}
    <li class={standing}>
      <div>
        <strong><span aria-hidden="true">{STANDINGS[standing].sign}</span> {label}</strong>
        <div class="small muted">{subject}</div>
      </div>
      <p>{text}</p>
    </li>
  {/each}
</ul>

<style>
  ul {
    display: grid;
    gap: var(--space-1);
    padding: 0;
    list-style: none;
  }

  li {
    display: flex;
    flex-wrap: wrap;
    gap: var(--space-1) var(--space-4);
    padding: var(--space-2);
    border-radius: var(--radius);
    overflow-wrap: anywhere;
  }

  li > div {
    flex: 1 0 14rem;
  }

  /* The label takes the spare width only when it has a line to itself. */
  p {
    flex: 9999 1 20rem;
  }

  strong {
    color: var(--accent);
  }

  .adverse {
    background: var(--warning-soft);
  }

  .adverse strong {
    color: var(--warning);
  }

  .open strong {
    color: var(--muted);
  }
</style>
