<script lang="ts">
  import { onMount, tick, untrack } from 'svelte';
  import { onAppEvent } from './client';
  import { Notice, TaskStatus } from './components';
  import CurrentScreen from './frame/CurrentScreen.svelte';
  import DropZone from './frame/DropZone.svelte';
  import Prompts from './frame/Prompts.svelte';
  import StepBar from './frame/StepBar.svelte';
  import TopBar from './frame/TopBar.svelte';
  import {
    app,
    catchUp,
    followHistory,
    handleAppEvent,
    hasUnsavedEdits,
    navigation,
    project,
    refreshAppInfo,
    rememberPlace,
    restorePlace,
    sessionTask,
    theme,
  } from './state';

  let started = $state(false);
  let main: HTMLElement;

  onMount(() => {
    const stopListening = onAppEvent(handleAppEvent);
    void sessionTask
      .run(async (ask) => {
        await refreshAppInfo();
        await restorePlace(ask);
      })
      .then(() => (started = true));
    return stopListening;
  });

  $effect.pre(() => {
    document.documentElement.dataset.theme = theme.current;
  });

  $effect(() => {
    if (started && app.info) rememberPlace();
  });

  // A new screen starts at its top, for the eye and the keyboard alike, unless it has placed the focus itself.
  $effect(() => {
    void navigation.screen;
    if (!untrack(() => started)) return;
    scrollTo(0, 0);
    untrack(() => (sessionTask.failure = null));
    void tick().then(() => {
      if (!main.contains(document.activeElement)) main.focus({ preventScroll: true });
    });
  });

  function warnOfUnsavedEdits(event: BeforeUnloadEvent): void {
    if (hasUnsavedEdits()) event.preventDefault();
  }
</script>

<svelte:head>
  <title>{project.view ? `${project.view.name} – Evenhand` : 'Evenhand'}</title>
</svelte:head>
<!-- No form has an address to be sent to: each has a handler. -->
<svelte:window
  onsubmit={(event) => event.preventDefault()}
  onfocus={catchUp}
  onpopstate={followHistory}
  onbeforeunload={warnOfUnsavedEdits}
/>

<header>
  <TopBar />
  {#if project.view}<StepBar />{/if}
</header>

<main class="stack" tabindex="-1" bind:this={main}>
  <TaskStatus task={sessionTask} label="Opening" />
  {#if started && app.info}
    {const { view } = $derived(project)}
    {#if view?.fault}
      <Notice tone="danger">
        {view.fault} Do not rely on this project’s figures. Nothing can be added to it or signed from it: go back
        to a copy from before the change.
      </Notice>
    {/if}
    {#key [view?.path, view?.reloads, view?.fault].join()}<CurrentScreen info={app.info} />{/key}
  {/if}
</main>

<div role="status">
  {#if app.notice}<p class="toast">{app.notice}</p>{/if}
</div>
<Prompts />
<DropZone />

<style>
  header {
    border-bottom: 1px solid var(--line);
    background: var(--surface);
  }

  header > :global(*),
  main {
    max-width: 82rem;
    margin-inline: auto;
    padding-inline: clamp(var(--space-3), 2.5vw, var(--space-5));
  }

  main {
    padding-block: var(--space-5);
  }

  .toast {
    position: fixed;
    bottom: 4.5rem;
    left: 50%;
    z-index: 2;
    width: max-content;
    max-width: min(40rem, 90vw);
    padding: var(--space-2) var(--space-4);
    border-radius: var(--radius);
    background: var(--text);
    color: var(--surface);
    box-shadow: var(--shadow);
    pointer-events: none;
    translate: -50%;
  }
</style>
