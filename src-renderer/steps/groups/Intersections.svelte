<script lang="ts">
  import { Card, CheckboxGroup, optionsOf } from '../../components';

  interface Props {
    names: string[];
    intersections: number[][];
  }

  let { names, intersections = $bindable() }: Props = $props();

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
</Card>
