<script lang="ts">
  import { GLOSSARY } from '../../shared/presentation/glossary';
  import { Page } from '../components';

  const definitions = Object.values(GLOSSARY).sort((a, b) => a.term.localeCompare(b.term, 'en'));
  let search = $state('');
  const found = $derived(
    definitions.filter(({ term, meaning }) =>
      `${term} ${meaning}`.toLowerCase().includes(search.trim().toLowerCase()),
    ),
  );
</script>

<Page title="Glossary" purpose="The words that the screens and the report use, and what each means here.">
  {#snippet actions()}<input
      type="search"
      aria-label="Find a word"
      placeholder="Find a word"
      bind:value={search}
    />{/snippet}
  {#if found.length === 0}
    <p class="card muted" role="status">No entry mentions “{search.trim()}”.</p>
  {:else}
    <dl class="card">
      {#each found as { term, meaning } (term)}
        <div>
          <dt><strong>{term}</strong></dt>
          <dd>{meaning}</dd>
        </div>
      {/each}
    </dl>
  {/if}
</Page>

<style>
  dl {
    columns: 22rem;
    column-gap: var(--space-6);
  }

  dl div {
    padding-bottom: var(--space-3);
    break-inside: avoid;
  }
</style>
