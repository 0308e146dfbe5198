<script lang="ts">
  import { toFailure } from '../../shared/errors';
  import type { AppInfo } from '../../shared/methods';
  import { GoTo, Notice, Page } from '../components';
  import CompareScreen from '../screens/CompareScreen.svelte';
  import GlossaryScreen from '../screens/GlossaryScreen.svelte';
  import PlannerScreen from '../screens/PlannerScreen.svelte';
  import ReplayScreen from '../screens/ReplayScreen.svelte';
  import StartScreen from '../screens/StartScreen.svelte';
  import TrailScreen from '../screens/TrailScreen.svelte';
  import VerifyScreen from '../screens/VerifyScreen.svelte';
  import { handed, navigation, project } from '../state';
  import GroupsStep from '../steps/groups/GroupsStep.svelte';
  import ImportStep from '../steps/import/ImportStep.svelte';
  import NewProject from '../steps/import/NewProject.svelte';
  import LabelStep from '../steps/label/LabelStep.svelte';
  import PlanStep from '../steps/plan/PlanStep.svelte';
  import ReportStep from '../steps/report/ReportStep.svelte';
  import ResultsStep from '../steps/results/ResultsStep.svelte';

  interface Props {
    info: AppInfo;
  }

  const { info }: Props = $props();
  const screen = $derived(navigation.screen);
  const view = $derived(project.view);
</script>

{#key screen}
  <svelte:boundary>
    {#if screen === 'verify'}
      <VerifyScreen />
    {:else if screen === 'compare'}
      <CompareScreen />
    {:else if screen === 'planner'}
      <PlannerScreen />
    {:else if screen === 'glossary'}
      <GlossaryScreen />
    {:else if screen === 'new' && handed.data !== null}
      {#key handed.data}<NewProject file={handed.data} />{/key}
    {:else if !view || screen === 'start' || screen === 'new'}
      <StartScreen {info} />
    {:else if screen === 'import'}
      <ImportStep />
    {:else if screen === 'trail'}
      <TrailScreen />
    {:else if !view.audit}
      <Page
        title="First, map the columns"
        purpose="Evenhand does not yet know which column holds the model’s predictions."
      >
        <div><GoTo screen="import" label="Go to Import" primary /></div>
      </Page>
    {:else if screen === 'groups'}
      <GroupsStep />
    {:else if screen === 'plan'}
      <PlanStep />
    {:else if !view.audit.plan.fixed}
      <Page
        title="First, record the plan"
        purpose="A plan recorded before any label or result is seen shows that the questions were not chosen to suit the answers. It takes a minute."
      >
        <div><GoTo screen="plan" label="Go to Plan" primary /></div>
      </Page>
    {:else if screen === 'label'}
      <LabelStep />
    {:else if screen === 'results'}
      <ResultsStep />
    {:else if screen === 'replay'}
      <ReplayScreen />
    {:else}
      <ReportStep />
    {/if}

    {#snippet failed(error, reset)}
      <Notice tone="danger">
        {toFailure(error).message} Everything that was saved is safe.
        {#snippet actions()}<button onclick={reset}>Try again</button>{/snippet}
      </Notice>
    {/snippet}
  </svelte:boundary>
{/key}
