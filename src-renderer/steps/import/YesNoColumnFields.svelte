<script lang="ts">
  import type { MissingCodes } from '../../../shared/codes';
  import { formatCount, listOf } from '../../../shared/format';
  import { quoted } from '../../../shared/presentation/terms';
  import type { BinaryColumn } from '../../../shared/settings';
  import type { ColumnProfile, ColumnValue } from '../../../shared/source';
  import { DataTable, TaskStatus } from '../../components';
  import { opened, query } from '../../state';
  import ColumnField from './ColumnField.svelte';
  import { tickOf, withTick, type Tick } from './value-ticks';

  /** A column of decisions or outcomes, and what each of its values means. */
  interface Props {
    value: BinaryColumn | null;
    missing: string[];
    missingIn: MissingCodes['missingIn'];
    profiles: ColumnProfile[];
    label: string;
    /** What a yes is: “will default”. */
    meaning: string;
    hint?: string;
    none: string;
    problem?: string;
  }

  let {
    value = $bindable(),
    missing,
    missingIn = $bindable(),
    profiles,
    meaning,
    hint,
    ...field
  }: Props = $props();

  const TICKS: Record<Tick, string> = { yes: 'Yes', no: 'No', unknown: 'Unknown' };
  const NAMES_SHOWN = 4;
  const id = $props.id();
  const listing = query(
    'project.columnValues',
    () => value && { project: opened.view.path, chosen: value, missing, missingIn },
  );
  const values = $derived(listing.valid ?? []);
  const ticks = $derived(values.map((each) => value && tickOf(each, { chosen: value, missingIn })));
  const yeses = $derived(values.filter((_, at) => ticks[at] === 'yes').map((each) => quoted(each.value)));

  // A column of plain yes and no stays folded. Once open, it never shuts under the pointer.
  let open = $state(false);
  $effect(() => {
    if (ticks.includes(null)) open = true;
  });

  function setColumn(column: string | null): void {
    listing.reset();
    value = column === null ? null : { column, positive: null };
  }

  function setTick(ticked: ColumnValue, tick: Tick): void {
    if (value) ({ chosen: value, missingIn } = withTick(values, { chosen: value, missingIn }, ticked, tick));
  }
</script>

<ColumnField {...field} {profiles} bind:value={() => value?.column ?? null, setColumn} />
{#if !listing.valid}<TaskStatus task={listing} label="Counting the values" />{/if}
{#if values.length > 0}
  <details bind:open>
    <summary>Values that mean {meaning}: {listOf(yeses, NAMES_SHOWN) || 'none yet'}</summary>
    <DataTable
      label="Values of the {field.label.toLowerCase()}"
      columns={['Value', 'Rows', `Means ${meaning}`]}
      isNumeric={(place) => place === 1}
    >
      {#each values as each, at (each.value)}
        <tr>
          <th scope="row" class="breakable">
            {each.value}{#if each.meaning}<small class="muted">{each.meaning}</small>{/if}
          </th>
          <td class="numeric">{formatCount(each.rows)}</td>
          <td>
            <div class="row" role="radiogroup" aria-label={each.value}>
              {#each Object.entries(TICKS) as [tick, text] (tick)}
                <label class="option">
                  <input
                    type="radio"
                    name="{id}-{at}"
                    checked={ticks[at] === tick}
                    disabled={missing.includes(each.value)}
                    onchange={() => setTick(each, tick as Tick)}
                  />{text}
                </label>
              {/each}
            </div>
          </td>
        </tr>
      {/each}
    </DataTable>
    <p class="small muted">{hint} A value left unticked counts as no.</p>
  </details>
{/if}

<style>
  small {
    margin-left: var(--space-2);
    font-weight: normal;
  }

  td > div {
    flex-wrap: nowrap;
  }
</style>
