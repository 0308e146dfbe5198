<script lang="ts">
  import type { Audit, ProjectView } from '../../../shared/project';
  import Card from '../../components/Card.svelte';
  import SettingsForm from '../../components/SettingsForm.svelte';
  import { createDraft } from '../../state/draft.svelte';
  import QuestionFields from './QuestionFields.svelte';
  import { problemWithQuestion } from './questions';
  import VisibleColumns from './VisibleColumns.svelte';

  interface Props {
    view: ProjectView;
    audit: Audit;
    onsaved: () => void;
  }

  const { view, audit, onsaved }: Props = $props();
  const draft = createDraft({
    saved: () => ({ labelling: audit.settings.labelling }),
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
      <QuestionFields bind:labelling={draft.value.labelling} {audit} />
    </Card>
    <Card title="What a labeller sees">
      <VisibleColumns
        bind:visible={draft.value.labelling.visibleColumns}
        settings={audit.settings}
        columns={view.source.layout.columns}
      />
    </Card>
  </div>
</SettingsForm>
