<script lang="ts">
  import { readTypedCodes, typedCodes, withColumnCodes } from '../../../shared/codes';
  import { extentOf } from '../../../shared/presentation/file-text';
  import { withPlanOfKind } from '../../../shared/presentation/kinds';
  import { mappingSentences } from '../../../shared/presentation/read-back';
  import { settingsSchema, type Mapping, type Settings } from '../../../shared/settings';
  import type { ColumnsPreview } from '../../../shared/source';
  import { Card, labelled, ListField, SelectField, SettingsForm } from '../../components';
  import { Draft, goTo, opened } from '../../state';
  import HmdaOffer from './HmdaOffer.svelte';
  import KindField from './KindField.svelte';
  import ReadBack from '../ReadBack.svelte';
  import { trySettings } from '../trial.svelte';
  import BinaryFields from './BinaryFields.svelte';
  import ClassFields from './ClassFields.svelte';
  import ColumnField from './ColumnField.svelte';
  import { columnRoles, problemWithMapping, toDraft, toMapping, type MappingDraft } from './mapping-draft';
  import RowsPreview from './RowsPreview.svelte';

  interface Props {
    columns: ColumnsPreview;
  }

  const { columns }: Props = $props();
  const { view } = $derived(opened);

  const DECIMAL_MARKS = labelled<Mapping['decimalMark']>({
    auto: 'Automatic',
    point: 'Point: 1,234.5',
    comma: 'Comma: 1.234,5',
  });

  function settingsOf(value: MappingDraft): Settings | null {
    const mapping = toMapping(value);
    if (!mapping) return null;
    const stored = view.audit?.settings ?? null;
    return withPlanOfKind(stored ? { ...stored, mapping } : settingsSchema.parse({ mapping }), stored);
  }

  const draft = new Draft({
    saved: () => toDraft(view.audit?.settings.mapping ?? columns.suggestion.mapping),
    problemWith: problemWithMapping,
    toSettings: (value) => settingsOf(value) ?? {},
  });
  const settings = $derived(settingsOf(draft.value));
  const trial = trySettings(() => settings);
  const { layout, rows, fileName, sha256 } = $derived(view.source);
  const problemWith = (setting: string): string | undefined =>
    trial.failure?.details.setting === setting ? 'Check this choice: the message says why.' : undefined;
  const warnings = $derived(trial.valid?.population.warnings ?? []);

  const sentences = $derived(
    trial.value && !draft.problem ? mappingSentences(trial.value.settings, trial.value.population) : [],
  );
</script>

<SettingsForm {draft} submitLabel="Continue to Groups" onsaved={() => goTo('groups')}>
  <div class="split">
    <div class="stack">
      {#if columns.isHmda}<HmdaOffer onuse={() => draft.discard()} />{/if}
      <KindField bind:kind={draft.value.kind} bind:auditKind={draft.value.auditKind} />
      {#if draft.value.kind === 'binary'}
        <BinaryFields
          bind:binary={draft.value.binary}
          bind:missingIn={draft.value.missingIn}
          reading={draft.value}
          doubts={warnings.map(({ code }) => code)}
          profiles={columns.profiles}
          {problemWith}
        />
      {:else}
        <ClassFields bind:classes={draft.value.classes} profiles={columns.profiles} {problemWith} />
      {/if}
      <Card title="Reading the cells">
        <div class="fields">
          <ColumnField
            label="Identifier column"
            none="None: number the rows"
            profiles={columns.profiles}
            problem={problemWith('id')}
            bind:value={draft.value.id}
          />
          <ListField
            label="Codes for “missing”"
            placeholder="e.g. -1; score=999"
            hint="Blank, NA, N/A and NULL are known already"
            problem={problemWith('missing')}
            bind:values={
              () => typedCodes(draft.value),
              (typed) => Object.assign(draft.value, readTypedCodes(typed, layout.columns))
            }
          />
          <SelectField
            label="Decimal mark"
            options={DECIMAL_MARKS}
            problem={problemWith('decimalMark')}
            bind:value={draft.value.decimalMark}
          />
        </div>
      </Card>
    </div>
    <ReadBack
      {trial}
      {sentences}
      waitingFor={draft.problem}
      oncodes={(codes) => (draft.value = withColumnCodes(draft.value, codes))}
    >
      <Card title={fileName} hint={extentOf(layout, rows)}>
        <RowsPreview
          columns={layout.columns}
          rows={columns.rows}
          roles={settings ? columnRoles(settings.mapping, layout.columns) : undefined}
        />
        <div class="small muted">
          {#each layout.notes as note, index (index)}<p>{note}</p>{/each}
          <p>SHA-256 of the file: <code>{sha256}</code></p>
        </div>
      </Card>
    </ReadBack>
  </div>
</SettingsForm>
