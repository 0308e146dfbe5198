<script lang="ts">
  import type { AppInfo } from '../../shared/methods';
  import { SAMPLES, type Sample } from '../../shared/project';
  import { Card, TaskStatus, TextField } from '../components';
  import { enterProject, goTo, openProject, refreshAppInfo, sessionTask, startProject, Task } from '../state';
  import EntryButton from './EntryButton.svelte';
  import ProjectList from './ProjectList.svelte';

  interface Props {
    info: AppInfo;
  }

  const { info }: Props = $props();
  const storedActor = $derived(info.actor);
  let actor = $derived(storedActor);
  // The name is saved as the field is left, so the click that leaves it must not find the session busy.
  const naming = new Task();
  let named: Promise<void> | undefined;

  const SAMPLE_WORDS: Record<Sample, [name: string, description: string]> = {
    lending: ['Lending sample', 'A lender’s approvals, prices and overrides.'],
    recidivism: ['Recidivism sample', 'A risk score that predicts who will reoffend.'],
    'credit-grades': ['Credit grades sample', 'A model that sorts borrowers into several grades.'],
  };

  function trySample(sample: Sample): void {
    if (sessionTask.busy) return;
    void sessionTask.run(async (ask) => {
      await named;
      await enterProject(await ask('project.createSample', { sample }), 'import');
    });
  }

  function saveActor(): void {
    const name = actor.trim();
    if (name === '') actor = storedActor;
    else {
      named = naming.run(async (ask) => {
        await ask('app.setActor', { name });
        await refreshAppInfo();
      });
    }
  }
</script>

<div class="stack start">
  <div class="stack welcome">
    <h1>Audit a model from the few cases that teach the most</h1>
    <p class="muted">
      Import the cases that a model scored, name the groups to compare, and look up the true outcomes that
      Evenhand asks for. You get a signed report that says how sure each finding is. Nothing leaves this
      computer.
    </p>
    <div class="row">
      <button class="primary" onclick={() => startProject()}>New audit…</button>
      <button onclick={() => openProject()}>Open a project…</button>
      <span class="muted small">or drop a CSV, Excel, Parquet or JSON Lines file here</span>
    </div>
  </div>

  <div class="split">
    <div class="stack">
      <ProjectList projects={info.recentProjects} />
      <div class="card stack tight">
        <TextField
          label="Your name"
          hint="The audit trail records it beside each label and change that you make."
          bind:value={actor}
          onchange={saveActor}
        />
        <TaskStatus task={naming} label="Saving" />
      </div>
    </div>
    <div class="stack">
      <Card title="Try it on synthetic data" hint="Invented cases, with a planted disparity to find.">
        <ul class="plain-list">
          {#each SAMPLES as sample (sample)}
            {const [name, description] = $derived(SAMPLE_WORDS[sample])}
            {const begun = $derived(
              info.recentProjects.find((each) => each.sample === sample && !each.missing),
            )}
            <li>
              <EntryButton
                {name}
                {description}
                onclick={() => (begun ? openProject(begun.path) : trySample(sample))}
              />
              {#if begun}
                <button
                  class="quiet"
                  aria-label="Start afresh with {sample}"
                  onclick={() => trySample(sample)}
                >
                  Start afresh
                </button>
              {/if}
            </li>
          {/each}
        </ul>
      </Card>
      <Card title="Without a project">
        <ul class="plain-list">
          <li>
            <EntryButton
              name="Verify a report"
              description="Check who signed it and that it is unchanged."
              onclick={() => goTo('verify')}
            />
          </li>
          <li>
            <EntryButton
              name="Plan a label budget"
              description="See how many outcomes a question would need."
              onclick={() => goTo('planner')}
            />
          </li>
        </ul>
      </Card>
    </div>
  </div>
  <p class="muted small">Evenhand {info.version}</p>
</div>

<style>
  .start {
    width: min(62rem, 100%);
    margin-inline: auto;
  }

  .welcome {
    padding-block: var(--space-4);
  }

  h1 {
    font-size: calc(var(--text-title) * 1.25);
  }

  .welcome p {
    max-width: 42rem;
    font-size: var(--text-large);
  }

  ul {
    margin-block: calc(-1 * var(--space-2));
  }

  li {
    display: flex;
    align-items: center;
    gap: var(--space-3);
  }
</style>
