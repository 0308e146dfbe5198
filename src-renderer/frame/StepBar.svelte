<script lang="ts">
  import { capitalised } from '../../shared/presentation/terms';
  import { Icon } from '../components';
  import { goTo, navigation, opened, STEPS } from '../state';
  import { stepStatuses } from './step-status';

  const id = $props.id();
  const statuses = $derived(stepStatuses(opened.view));
</script>

<nav class="row spread" aria-label="Audit">
  <ol class="plain-list">
    {#each STEPS as step, index (step)}
      {const { state, summary } = $derived(statuses[step])}
      <li>
        <button
          class="tab {state}"
          aria-label={capitalised(step)}
          aria-describedby="{id}-{step}"
          aria-current={navigation.screen === step ? 'step' : undefined}
          onclick={() => goTo(step)}
        >
          <span class="mark small">
            {#if state === 'open'}{index + 1}{:else}<Icon name={state === 'done' ? 'check' : 'lock'} />{/if}
          </span>
          <span class="words">
            <strong>{capitalised(step)}</strong>
            <span id="{id}-{step}" class="small muted">{summary}</span>
          </span>
        </button>
      </li>
    {/each}
  </ol>
  <div class="beside">
    {#each ['trail', 'replay'] as const as screen (screen)}
      <button
        class="tab"
        aria-current={navigation.screen === screen ? 'page' : undefined}
        onclick={() => goTo(screen)}
      >
        {capitalised(screen)}
      </button>
    {/each}
  </div>
</nav>

<style>
  nav {
    align-items: stretch;
    row-gap: 0;
  }

  ol,
  .beside {
    display: flex;
    flex-wrap: wrap;
    gap: 0 clamp(var(--space-4), 2.2vw, var(--space-6));
  }

  button {
    padding-top: var(--space-1);
    text-align: left;
  }

  button:hover {
    border-color: var(--line-strong);
  }

  button[aria-current] {
    border-color: var(--accent);
    color: var(--accent);
  }

  .locked {
    color: var(--muted);
  }

  .words {
    display: grid;
    line-height: 1.3;
  }

  .words .small {
    font-weight: 400;
  }

  .mark {
    display: grid;
    place-items: center;
    width: 1.5rem;
    height: 1.5rem;
    border-radius: 50%;
    background: var(--sunken);
  }

  .done .mark {
    background: var(--accent-soft);
    color: var(--accent);
  }

  [aria-current] .mark {
    background: var(--accent);
    color: var(--on-accent);
  }

  @media (width < 56rem) {
    .words .small {
      display: none;
    }
  }

  @media (width < 44rem) {
    .mark {
      display: none;
    }
  }
</style>
