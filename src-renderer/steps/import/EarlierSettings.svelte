<script lang="ts" module>
  import type { ParamsInput } from '../../../shared/methods';
  import type { Settings } from '../../../shared/settings';

  export type Following = Omit<ParamsInput<'audits.follow'>, 'project'> & { settings: Settings };
</script>

<script lang="ts">
  import { onMount } from 'svelte';
  import { EvenhandError } from '../../../shared/errors';
  import { countOf } from '../../../shared/format';
  import { settingsForNewFile } from '../../../shared/next-year';
  import { Card, RadioGroup, TaskStatus, TextField } from '../../components';
  import { chooseFile, fileNameOf, handed, Task } from '../../state';

  interface Props {
    following: Following | null;
  }

  let { following = $bindable() }: Props = $props();
  /** How many labels the earlier audit collected. */
  const reading = new Task<number>();

  function take(like: string | null): void {
    [handed.like, following] = [like, null];
    if (like === null) return reading.reset();
    void reading.run(async (ask) => {
      const { audit, name } = await ask('project.view', { project: like });
      if (!audit)
        throw new EvenhandError('bad-request', `“${name}” has no settings yet. Choose another project.`);
      following = { like, settings: settingsForNewFile(audit), keepLabels: false };
      return audit.tally.random + audit.tally.chosen + audit.tally.supplied - audit.population.supplied;
    });
  }

  async function choose(): Promise<void> {
    const chosen = await chooseFile('open-project');
    if (chosen) take(chosen.file);
  }

  onMount(() => take(handed.like));
</script>

<Card
  title="Settings"
  hint={following
    ? `The columns, groups and plan are those of ${fileNameOf(following.like)}, which stays as it is.`
    : 'You choose them next. For next year’s file, or in place of a wrong one, take those of an earlier audit.'}
>
  {#snippet actions()}
    <button onclick={choose}>Take an earlier audit’s…</button>
    {#if following}<button class="quiet" onclick={() => take(null)}>Start afresh</button>{/if}
  {/snippet}
  <TaskStatus task={reading} label="Reading the earlier audit" />
  {#if following}
    <div class="fields">
      <TextField label="Period that this file covers" bind:value={following.settings.plan.period} />
      {#if following.settings.mapping.kind === 'binary' && following.settings.mapping.followUp}
        <TextField
          label="Day on which this file was drawn"
          hint="In the form 2024-12-31"
          bind:value={following.settings.mapping.followUp.asOf}
        />
      {/if}
    </div>
    {#if reading.value}
      <RadioGroup
        label="That audit collected {countOf(reading.value, 'label')}"
        options={[
          {
            value: false,
            label: 'Leave them behind',
            hint: 'This file is of other people, or of another time',
          },
          {
            value: true,
            label: 'Let them follow their identifiers',
            hint: 'These are the same cases. The report will say so',
          },
        ]}
        bind:value={following.keepLabels}
      />
    {/if}
  {/if}
</Card>
