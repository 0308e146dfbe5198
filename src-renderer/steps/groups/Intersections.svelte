<script lang="ts">
  import { quoted } from '../../../shared/presentation/terms';
  import { Card, CheckboxGroup, Notice, optionsOf } from '../../components';

  interface Props {
    names: string[];
    intersections: number[][];
    /** By place: its column is named like a protected attribute. Any other may be a product or the like. */
    recognised: boolean[];
    /** Makes strata of the attribute at this place. */
    onstratify?: (place: number) => void;
  }

  let { names, intersections = $bindable(), recognised, onstratify }: Props = $props();

  const keyOf = (places: number[]): string => places.join(' ');
  const placesOf = (key: string): number[] => key.split(' ').map(Number);

  // Larger sets outnumber the pairs so quickly that only the one of every attribute is offered.
  const offered = $derived.by(() => {
    const all = names.map((_, place) => place);
    const pairs = all.flatMap((first) => all.slice(first + 1).map((second) => [first, second]));
    const chosen = intersections.map((places) => places.toSorted((a, b) => a - b).join(' '));
    const usual = [...pairs, all].map(keyOf).filter((key) => !chosen.includes(key));
    return [...new Set([...usual, ...intersections.map(keyOf)])].sort(
      (a, b) => a.length - b.length || a.localeCompare(b),
    );
  });
  const nameOf = (key: string): string =>
    placesOf(key)
      .map((place) => names[place])
      .join(' × ');

  const doubtful = $derived([...new Set(intersections.flat())].filter((place) => !recognised[place]));
</script>

<Card
  title="Intersections"
  hint="A gap can hide in a combination, such as older women, though neither attribute shows it alone."
>
  <CheckboxGroup
    label="Also compare"
    options={optionsOf(offered, nameOf)}
    bind:values={() => intersections.map(keyOf), (keys) => (intersections = keys.map(placesOf))}
  />
  {#if onstratify && doubtful.length > 0}
    <Notice>
      An intersection sets every combination against a single one: Black FHA borrowers against White
      conventional ones, say. For something like a product, compare the groups within each of its values
      instead.
      {#snippet actions()}
        {#each doubtful as place (place)}
          <button type="button" onclick={() => onstratify(place)}>
            Compare within {quoted(names[place])}
          </button>
        {/each}
      {/snippet}
    </Notice>
  {/if}
</Card>
