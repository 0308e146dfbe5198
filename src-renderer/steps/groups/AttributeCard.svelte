<script lang="ts">
  import { untrack } from 'svelte';
  import { formatCount, formatPercent } from '../../../shared/format';
  import type { AttributeSummary } from '../../../shared/population';
  import { UNKNOWN_GROUP, type Attribute } from '../../../shared/settings';
  import type { ColumnProfile } from '../../../shared/source';
  import { Card, DataTable, ListField, Term, TextField } from '../../components';
  import { carriedOver, renamed, type Banding } from './groups-draft';
  import ProxyFields from './ProxyFields.svelte';

  interface Props {
    attribute: Attribute;
    /** Absent until the rows have been counted. */
    summary?: AttributeSummary;
    numeric: boolean;
    /** The columns that could hold a proxied attribute’s known groups. */
    profiles: ColumnProfile[];
    onremove: () => void;
  }

  let { attribute = $bindable(), summary, numeric, profiles, onremove }: Props = $props();
  const id = $props.id();
  const total = $derived(summary?.groups.reduce((sum, { rows }) => sum + rows, 0) ?? 0);
  /** The cuts that stood when unreadable ones were typed. Discarding changes replaces both them and the typing. */
  let keptCuts = $state<string | null>(null);
  let beforeRebanding: Banding | null = null;
  const cutsProblem = $derived(
    keptCuts === attribute.cuts.join() ? 'Use plain numbers with ; between them, as in 25; 62.' : undefined,
  );

  function setCuts(typed: string[]): void {
    const cuts = typed.map(Number);
    keptCuts = cuts.every(Number.isFinite) ? null : attribute.cuts.join();
    if (keptCuts !== null) return;
    // The new bands' names are known only once the rows have been counted.
    if (summary) beforeRebanding ??= { ...attribute, values: summary.values };
    attribute = {
      ...attribute,
      cuts: [...new Set(cuts)].sort((a, b) => a - b),
      renames: [],
      reference: null,
    };
  }

  $effect(() => {
    const values = summary?.values;
    untrack(() => {
      if (!beforeRebanding || !values) return;
      attribute = { ...attribute, ...carriedOver(beforeRebanding, values) };
      beforeRebanding = null;
    });
  });

  function rename(from: string, name: string): void {
    attribute = renamed(attribute, summary?.values.map(({ value }) => value) ?? [], from, name);
  }
</script>

<Card
  title={attribute.name.trim() || attribute.column}
  hint="The reference is usually the group thought to be favoured. At first it is the largest."
>
  {#snippet actions()}
    <button type="button" class="quiet" aria-label="Remove {attribute.name}" onclick={onremove}>
      Remove
    </button>
  {/snippet}

  {#if summary}
    <DataTable
      label="Groups of {attribute.name}"
      short
      columns={['Group', attribute.proxy ? 'Expected' : 'Rows', 'Share']}
      isNumeric={(place) => place > 0}
    >
      {#snippet head()}
        <td></td>
        <th scope="col" class="choice"><Term key="reference" label="Reference" /></th>
      {/snippet}
      {#each summary.groups as { name, rows } (name)}
        <tr>
          <th scope="row" class="prose">
            {name}
            {#if name === UNKNOWN_GROUP}<span class="muted small">(no value in the file)</span>{/if}
          </th>
          <td class="numeric">{formatCount(rows)}</td>
          <td class="numeric">{formatPercent(rows / total)}</td>
          <td class="share"><progress aria-hidden="true" value={rows / total}></progress></td>
          <td class="choice">
            <input
              type="radio"
              name={id}
              aria-label="Compare the others with {name}"
              checked={name === (attribute.reference ?? summary.reference)}
              onchange={() => (attribute.reference = name)}
            />
          </td>
        </tr>
      {/each}
    </DataTable>
  {/if}

  {#if attribute.proxy}
    <ProxyFields bind:attribute proxy={attribute.proxy} {profiles} />
  {:else if numeric || attribute.cuts.length > 0}
    <ListField
      label="Start a new band at"
      hint="62 gives “Under 62” and “62 and over”. Put ; between several, or leave it empty to keep each value."
      problem={cutsProblem}
      bind:values={() => attribute.cuts.map(String), setCuts}
    />
  {/if}

  <details>
    <summary>Rename or merge</summary>
    <TextField
      label="Name of the attribute"
      hint={attribute.proxy ? undefined : `From the column ${attribute.column}`}
      bind:value={attribute.name}
    />
    {#if summary && summary.values.length > 0}
      <DataTable
        label="Values of {attribute.name}"
        short
        columns={['Value', 'Rows', 'Counted as (the same name merges)']}
        isNumeric={(place) => place === 1}
      >
        {#each summary.values as { value, group, rows } (value)}
          <tr>
            <th scope="row" class="prose">{value}</th>
            <td class="numeric">{formatCount(rows)}</td>
            <td>
              <input
                aria-label="Count {value} as"
                list="{id}-groups"
                value={group}
                onchange={(event) => rename(value, event.currentTarget.value)}
              />
            </td>
          </tr>
        {/each}
      </DataTable>
      <datalist id="{id}-groups">
        {#each summary.groups as { name } (name)}<option value={name}></option>{/each}
      </datalist>
    {/if}
  </details>
</Card>

<style>
  .choice {
    width: 6rem;
    text-align: center;
  }

  .choice input {
    display: block;
    margin: auto;
  }

  .share {
    width: 22%;
    padding-inline: 0;
  }
</style>
