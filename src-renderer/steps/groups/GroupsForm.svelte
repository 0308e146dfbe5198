<script lang="ts">
  import { onMount } from 'svelte';
  import { controlSentences } from '../../../shared/presentation/control-settings';
  import { peopleSentences } from '../../../shared/presentation/people';
  import { groupSentences } from '../../../shared/presentation/read-back';
  import { quoted } from '../../../shared/presentation/terms';
  import { waterfallBlocks } from '../../../shared/presentation/waterfall';
  import type { Audit } from '../../../shared/project';
  import { columnsOf } from '../../../shared/settings';
  import type { ColumnsPreview } from '../../../shared/source';
  import Blocks from '../../blocks/Blocks.svelte';
  import { Card, Notice, SettingsForm } from '../../components';
  import { Draft, goTo, opened } from '../../state';
  import ColumnField from '../import/ColumnField.svelte';
  import { columnRoles } from '../import/mapping-draft';
  import ReadBack from '../ReadBack.svelte';
  import { trySettings } from '../trial.svelte';
  import AddProxy from './AddProxy.svelte';
  import AttributeCard from './AttributeCard.svelte';
  import Exclusions from './Exclusions.svelte';
  import {
    countableSettings,
    newAttribute,
    problemWithGroups,
    toDraft,
    toSettings,
    withoutAttribute,
  } from './groups-draft';
  import Intersections from './Intersections.svelte';
  import LikeWithLike, { heldEqualOf, withHeldEqual } from './LikeWithLike.svelte';
  import People, { peopleOf, withPeople } from './People.svelte';
  import UnusableRows from './UnusableRows.svelte';

  interface Props {
    columns: ColumnsPreview;
  }

  const { columns }: Props = $props();
  const { view, audit } = $derived(opened);
  const needsGroups = $derived(audit.settings.mapping.kind === 'binary');
  let picked = $state<string | null>(null);

  const draft = new Draft({
    saved: () => ({
      ...toDraft(audit.settings),
      held: heldEqualOf(audit.settings.mapping),
      people: peopleOf(audit.settings.mapping),
    }),
    // A column that is picked looks chosen, and would otherwise be left behind without a word.
    problemWith: (value) =>
      picked === null ? problemWithGroups(value) : `Press Add to use ${quoted(picked)}.`,
    toSettings: (value) => ({
      ...toSettings(value),
      mapping: withPeople(withHeldEqual(audit.settings.mapping, value.held), value.people),
    }),
  });
  const trial = trySettings(() => {
    const groups = countableSettings(draft.value);
    return (
      groups && {
        ...audit.settings,
        ...groups,
        mapping: withPeople(withHeldEqual(audit.settings.mapping, draft.value.held), draft.value.people),
      }
    );
  });

  const mapped = $derived(columnRoles(audit.settings.mapping, view.source.layout.columns));
  const grouping = $derived(draft.value.attributes.flatMap(columnsOf));
  const unmapped = $derived(columns.profiles.filter(({ name }) => !mapped.has(name)));
  const candidates = $derived(unmapped.filter(({ name }) => !grouping.includes(name)));
  let suggested = $state(false);

  onMount(() => {
    if (audit.plan.fixed || draft.value.attributes.length > 0) return;
    draft.value.attributes = columns.suggestion.attributes.filter(({ column }) => !mapped.has(column));
    suggested = draft.value.attributes.length > 0;
  });

  function add(): void {
    const profile = candidates.find(({ name }) => name === picked);
    if (profile) draft.value.attributes.push(newAttribute(profile));
    picked = null;
  }

  function stratifyBy(place: number): void {
    const { column, cuts } = draft.value.attributes[place];
    Object.assign(draft.value, withoutAttribute(draft.value, place));
    const { held } = draft.value;
    held.within = [
      ...held.within.filter((each) => each.column !== column),
      { column, ...(cuts.length > 0 && { cuts }) },
    ];
  }

  /** By the column, which holds still while a name is typed or an attribute removed. */
  function summaryOf(column: string, name: string): Audit['population']['attributes'][number] | undefined {
    const tried = trial.value?.settings.attributes.filter((attribute) => attribute.column === column) ?? [];
    const counted = tried.find((attribute) => attribute.name === name) ?? tried.at(0);
    return trial.value?.population.attributes.find((summary) => summary.name === counted?.name);
  }

  const unusable = $derived(
    audit.population.waterfall.reduce((sum, step) => sum + (step.kind === 'unusable' ? step.rows : 0), 0),
  );
</script>

<SettingsForm {draft} submitLabel="Continue to Plan" onsaved={() => goTo('plan')}>
  <div class="split">
    <div class="stack">
      {#if draft.value.attributes.length === 0}
        <Notice tone={needsGroups ? 'warning' : 'info'}>
          {needsGroups
            ? 'With no attribute there are no groups to compare. Add one, such as race, sex or age.'
            : 'Groups are optional for a model with classes. Add an attribute to see accuracy and calibration by group too.'}
        </Notice>
      {:else if suggested && draft.changed}
        <Notice>Suggested from the columns’ names. Remove any that the audit does not cover.</Notice>
      {/if}
      {#each draft.value.attributes as { column, name, proxy }, place (`${place} ${proxy?.columns[0].column ?? column}`)}
        <AttributeCard
          bind:attribute={draft.value.attributes[place]}
          summary={summaryOf(column, name)}
          numeric={columns.profiles.some((profile) => profile.name === column && profile.numeric)}
          profiles={unmapped}
          onremove={() => Object.assign(draft.value, withoutAttribute(draft.value, place))}
        />
      {/each}
      {#if candidates.length > 0}
        <div class="card field-and-button">
          <ColumnField
            label="Add an attribute"
            none="Choose a column…"
            profiles={candidates}
            bind:value={picked}
          />
          <button type="button" class={{ primary: picked !== null }} disabled={picked === null} onclick={add}>
            Add
          </button>
        </div>
      {/if}
      {#if needsGroups}<AddProxy
          profiles={candidates}
          onadd={(attribute) => draft.value.attributes.push(attribute)}
        />{/if}
      {#if draft.value.attributes.length > 1}
        <Intersections
          names={draft.value.attributes.map(({ name }) => name)}
          bind:intersections={draft.value.intersections}
          recognised={draft.value.attributes.map(({ column }) =>
            columns.suggestion.attributes.some((usual) => usual.column === column),
          )}
          onstratify={needsGroups ? stratifyBy : undefined}
        />
      {/if}
      {#if needsGroups}
        <LikeWithLike
          bind:held={draft.value.held}
          profiles={columns.profiles.filter(
            ({ name }) =>
              !['Identifier', 'Decision', 'Outcome'].includes(mapped.get(name) ?? '') &&
              !grouping.includes(name),
          )}
        />
      {/if}
      <People
        bind:people={draft.value.people}
        profiles={unmapped.filter(
          ({ name }) => !grouping.includes(name) || Object.values(draft.value.people).includes(name),
        )}
        takesWeights={needsGroups}
      />
      <Exclusions bind:exclusions={draft.value.exclusions} profiles={columns.profiles} />
    </div>
    <ReadBack
      {trial}
      sentences={trial.value
        ? [
            ...groupSentences(trial.value.population),
            ...peopleSentences(trial.value.settings, trial.value.population),
            ...controlSentences(trial.value.settings.mapping, trial.value.population.controls),
          ]
        : []}
      waitingFor={draft.value.attributes.length === 0 ? 'Add an attribute.' : null}
    />
  </div>

  {#if trial.valid}
    <Card title="Who is counted"><Blocks blocks={waterfallBlocks(trial.valid.population)} /></Card>
  {/if}
  {#if unusable > 0}<UnusableRows count={unusable} />{/if}
</SettingsForm>
