<script lang="ts">
  import { Card, SettingsForm } from '../../components';
  import { Draft, opened } from '../../state';
  import QuestionFields from './QuestionFields.svelte';
  import { problemWithQuestion } from './questions';
  import VisibleColumns from './VisibleColumns.svelte';

  interface Props {
    onsaved: () => void;
  }

  const { onsaved }: Props = $props();
  const draft = new Draft({
    saved: () => ({ labelling: opened.settings.labelling }),
    problemWith: ({ labelling }) => problemWithQuestion(labelling.question),
    toSettings: (value) => value,
  });
</script>

<SettingsForm {draft} submitLabel="Back to labelling" {onsaved}>
  <div class="split even">
    <Card
      title="The question"
      hint="Cases are picked to answer it from as few labels as possible. Every label counts towards all the results."
    >
      <QuestionFields bind:labelling={draft.value.labelling} />
    </Card>
    <Card title="What a labeller sees">
      <VisibleColumns bind:visible={draft.value.labelling.visibleColumns} />
    </Card>
  </div>
</SettingsForm>
