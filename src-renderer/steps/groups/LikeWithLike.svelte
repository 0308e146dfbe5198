<script lang="ts" module>
  import type { BinaryMapping, Mapping } from '../../../shared/settings';

  export type HeldEqual = Required<Pick<BinaryMapping, 'within' | 'controls'>>;

  export function heldEqualOf(mapping: Mapping): HeldEqual {
    const { within = [], controls = [] } = mapping.kind === 'binary' ? mapping : {};
    return { within, controls };
  }

  export function withHeldEqual(mapping: Mapping, { within, controls }: HeldEqual): Mapping {
    if (mapping.kind !== 'binary') return mapping;
    const { within: _within, controls: _controls, ...rest } = mapping;
    return { ...rest, ...(within.length > 0 && { within }), ...(controls.length > 0 && { controls }) };
  }
</script>

<script lang="ts">
  import { quoted } from '../../../shared/presentation/terms';
  import type { ColumnProfile } from '../../../shared/source';
  import { CheckboxGroup, ListField, optionsOf } from '../../components';

  interface Props {
    held: HeldEqual;
    profiles: ColumnProfile[];
  }

  let { held = $bindable(), profiles }: Props = $props();
  const isUsed = $derived(held.within.length + held.controls.length > 0);
  let open = $state(false);
  $effect(() => {
    if (isUsed) open = true;
  });

  /** A number with more values than this is hardly a list of codes. */
  const MOST_CODES = 30;
  const names = (items: readonly { column: string }[]): string[] => items.map(({ column }) => column);
  const options = $derived(
    optionsOf([
      ...new Set([...profiles.map(({ name }) => name), ...names(held.within), ...names(held.controls)]),
    ]),
  );
  const profileOf = (column: string): ColumnProfile | undefined =>
    profiles.find(({ name }) => name === column);
  const mayBeCodes = $derived(
    held.controls.filter(({ column, levels }) => {
      const profile = profileOf(column);
      return levels ?? (profile?.numeric && profile.distinct > 2 && profile.distinct <= MOST_CODES);
    }),
  );
  /** The column whose bands were last typed as something other than numbers. */
  let misread = $state<string | null>(null);

  function kept<Item extends { column: string }>(
    items: Item[],
    columns: string[],
  ): (Item | { column: string })[] {
    return columns.map((column) => items.find((item) => item.column === column) ?? { column });
  }

  function setCuts(place: number, typed: string[]): void {
    const { column } = held.within[place];
    const cuts = [...new Set(typed.map(Number))].sort((a, b) => a - b);
    misread = cuts.every(Number.isFinite) ? null : column;
    if (misread === null) held.within[place] = { column, ...(cuts.length > 0 && { cuts }) };
  }

  function setCodes(coded: string[]): void {
    held.controls = held.controls.map(({ column }) => ({
      column,
      ...(coded.includes(column) && { levels: true }),
    }));
  }
</script>

<details class="card" bind:open>
  <summary>Compare like with like</summary>
  <p class="muted">
    The first answer to a gap is that the groups differ in something else. Strata suit one or two columns,
    such as product, and give a table for each value. Controls suit many. Each is shown beside the raw gap.
  </p>
  <CheckboxGroup
    label="Compare within strata of"
    {options}
    bind:values={() => names(held.within), (columns) => (held.within = kept(held.within, columns))}
  />
  {#each held.within as { column, cuts = [] }, place (column)}
    {#if cuts.length > 0 || profileOf(column)?.numeric}
      <ListField
        label="Start a new stratum of {quoted(column)} at"
        hint="Put ; between several, or leave it empty to keep each value."
        problem={misread === column ? 'Use plain numbers with ; between them, as in 660; 720.' : undefined}
        bind:values={() => cuts.map(String), (typed) => setCuts(place, typed)}
      />
    {/if}
  {/each}
  <CheckboxGroup
    label="Control by regression for"
    {options}
    bind:values={() => names(held.controls), (columns) => (held.controls = kept(held.controls, columns))}
  />
  {#if mayBeCodes.length > 0}
    <CheckboxGroup
      label="Controls whose numbers are codes, not quantities"
      options={optionsOf(names(mayBeCodes))}
      bind:values={() => names(held.controls.filter(({ levels }) => levels)), setCodes}
    />
  {/if}
</details>
