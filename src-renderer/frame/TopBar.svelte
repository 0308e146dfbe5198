<script lang="ts">
  import icon from '../icon.svg';
  import { closeProject, goTo, navigation, project, theme, type Screen } from '../state';
</script>

{#snippet link(screen: Screen, label: string)}
  <button
    class="quiet"
    aria-current={navigation.screen === screen ? 'page' : undefined}
    onclick={() => goTo(screen)}
  >
    {label}
  </button>
{/snippet}

<div class="row spread bar">
  <div class="row">
    <img src={icon} alt="" width="24" height="24" />
    <strong>Evenhand</strong>
    {#if project.view}
      <span class="name breakable" title={project.view.path}>{project.view.name}</span>
      {#if project.view.isSample}<span class="badge small muted unbroken">Synthetic sample</span>{/if}
      <button class="quiet" onclick={closeProject}>Close project</button>
    {/if}
  </div>
  <nav class="row" aria-label="Tools">
    {#if !project.view}{@render link('start', 'Start')}{/if}
    {@render link('verify', 'Verify')}
    {@render link('compare', 'Compare')}
    {@render link('planner', 'Planner')}
    {@render link('glossary', 'Glossary')}
    <select aria-label="Theme" bind:value={theme.choice}>
      <option value="system">System theme</option>
      <option value="light">Light</option>
      <option value="dark">Dark</option>
    </select>
  </nav>
</div>

<style>
  .bar {
    padding-block: var(--space-2);
  }

  strong {
    font-size: var(--text-large);
  }

  .name {
    padding-left: var(--space-2);
    border-left: 1px solid var(--line);
  }

  .badge {
    padding: 0.05rem var(--space-2);
    border-radius: 1rem;
    background: var(--sunken);
    font-weight: 500;
  }

  nav {
    gap: var(--space-1);
  }

  .quiet,
  select {
    color: var(--muted);
  }

  .quiet[aria-current] {
    background: var(--sunken);
    color: var(--text);
  }

  select {
    width: auto;
    min-height: 1.75rem;
    padding-block: 0;
    border-color: var(--line);
  }
</style>
