<script lang="ts">
  import Blocks from '../../blocks/Blocks.svelte';
  import { TaskStatus } from '../../components';
  import { opened, query, trailHead } from '../../state';

  const preview = query('report.preview', () => ({ project: opened.view.path }), { revision: trailHead });
  let chosen = $state(0);
  const sections = $derived(preview.value ?? []);
  const section = $derived(sections.at(Math.min(chosen, sections.length - 1)));
</script>

<TaskStatus task={preview} label="Working out the report" />
{#if section}
  <div class="split" style:--columns="13rem minmax(0, 56rem)">
    <nav class="row pinned" aria-label="Sections of the report">
      {#each sections as each, index (index)}
        <button
          class="quiet"
          aria-current={each === section ? 'true' : undefined}
          onclick={() => (chosen = index)}
        >
          {each.title}
        </button>
      {/each}
    </nav>
    {#key section}
      <article class="card stack">
        <h2>{section.title}</h2>
        <Blocks blocks={section.blocks} />
      </article>
    {/key}
  </div>
{/if}

<style>
  nav {
    gap: 2px;
  }

  button.quiet {
    justify-content: flex-start;
    padding-block: var(--space-1);
    color: var(--muted);
    text-align: left;
  }

  button.quiet[aria-current] {
    background: var(--accent-soft);
    color: var(--accent);
    font-weight: 600;
  }

  h2 {
    font-size: var(--text-title);
  }

  @media (width >= 60rem) {
    nav {
      flex-direction: column;
      align-items: stretch;
    }

    article {
      padding: var(--space-5);
    }
  }
</style>
