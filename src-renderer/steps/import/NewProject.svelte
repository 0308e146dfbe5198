<script lang="ts">
  import { extentOf } from '../../../shared/presentation/file-text';
  import { PROJECT_EXTENSION } from '../../../shared/project';
  import { readOptionsSchema } from '../../../shared/source';
  import { call } from '../../client';
  import { Card, Notice, Page, TaskStatus } from '../../components';
  import { chooseFile, enterProject, fileNameOf, query, startProject, Task } from '../../state';
  import EarlierSettings, { type Following } from './EarlierSettings.svelte';
  import ReadOptionsFields from './ReadOptionsFields.svelte';
  import RowsPreview from './RowsPreview.svelte';

  interface Props {
    file: string;
  }

  const { file }: Props = $props();
  let options = $state(readOptionsSchema.parse({}));
  const preview = query('files.preview', () => ({ file, options }), { delayMs: 200 });
  let following = $state<Following | null>(null);
  const creation = new Task();
  const shown = $derived(preview.valid);
  const survey = query('files.survey', () => (preview.fresh && !creation.busy ? { file, options } : null));

  async function create(): Promise<void> {
    const stem = fileNameOf(file).replace(/(\.\w+)?(\.gz)?$/i, '');
    const target = await chooseFile('save-project', `${stem}.${PROJECT_EXTENSION}`);
    if (!target) return;
    await creation.run(async (ask) => {
      const view = await ask('project.create', {
        project: target.file,
        overwrite: target.overwrite,
        file,
        options,
        like: following?.like,
      });
      const project = view.path;
      const settled =
        following &&
        ask('audits.follow', { project, ...$state.snapshot(following) }).catch(async (error: unknown) => {
          // It holds only the file, and would be in the way of the next try.
          await call('project.delete', { project });
          throw error;
        });
      await enterProject((await settled) ?? view, 'import');
    });
  }

  $effect(() => () => {
    if (creation.busy) creation.cancel();
  });
</script>

<Page
  title="New audit"
  purpose="Check that the rows look right. They are copied into a project file, and the original is never changed."
>
  {#snippet actions()}
    <button disabled={creation.busy} onclick={() => startProject(undefined, following?.like)}>
      Choose another file…
    </button>
    <button class="primary" disabled={!shown || preview.busy || creation.busy} onclick={create}>
      Create project…
    </button>
  {/snippet}

  <TaskStatus task={creation} label="Importing the file" />
  <EarlierSettings bind:following />
  <Card title={fileNameOf(file)} hint={shown && extentOf(shown.layout, survey.fresh?.rows)}>
    <fieldset disabled={creation.busy}>
      <ReadOptionsFields
        bind:options
        layout={preview.value?.layout}
        faulty={(preview.failure ?? creation.failure)?.details.setting}
      />
    </fieldset>
    <TaskStatus task={preview} label="Reading the file" />
    {#if shown}
      {#each (survey.fresh ?? shown.layout).notes as note, index (index)}<Notice>{note}</Notice>{/each}
      <RowsPreview columns={shown.layout.columns} rows={shown.rows} />
    {/if}
  </Card>
</Page>
