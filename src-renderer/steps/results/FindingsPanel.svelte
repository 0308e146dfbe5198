<script lang="ts">
  import type { Subject } from '../../../shared/presentation/compared-gaps';
  import { attributeFindingBlocks } from '../../../shared/presentation/findings';
  import { forestBlocks } from '../../../shared/presentation/gap-charts';
  import { groupSummary } from '../../../shared/presentation/summary';
  import { figureName } from '../../../shared/presentation/terms';
  import { verdictGuide } from '../../../shared/presentation/verdict-summary';
  import Blocks from '../../blocks/Blocks.svelte';
  import { Card, optionsOf, Pills, Terms } from '../../components';
  import { figureInFocus, viewpoint } from '../../state';
  import VerdictGrid from './VerdictGrid.svelte';

  const subject: Subject = $props();
  const { results, attribute, mapping } = $derived(subject);
  /** A longer chart would tower over the sentences, and its names need the width. */
  const MOST_GROUPS_BESIDE = 12;
  const drawable = $derived(results.primaryFigures.filter((each) => forestBlocks(subject, each).length > 0));
  const figure = $derived(figureInFocus(attribute, drawable));
</script>

<div class={['stack', { paired: attribute.groups.length <= MOST_GROUPS_BESIDE }]}>
  <Card title="Other findings by {attribute.name}">
    <Blocks blocks={attributeFindingBlocks(subject, groupSummary(subject).findings)} />
    <Terms keys={['points', 'interval', 'firm', 'inconclusive', 'notEstimable', 'exploratory']} />
  </Card>
  {#if drawable.length > 0}
    <Card title="Gaps against the tolerance">
      <Pills
        label="Gap in"
        options={optionsOf(drawable, (each) => figureName(each, mapping))}
        bind:value={() => figure, (next) => (viewpoint.figure = next)}
      />
      <Blocks blocks={forestBlocks(subject, figure)} />
      <Terms keys={['gap', 'tolerance', 'within', 'reference', 'crossCheck']} />
    </Card>
  {/if}
</div>
<Card
  title="Planned rates, group by group"
  hint="Each group’s rate, with its gap from the reference in points. Choose a figure’s name to see it in full."
>
  <VerdictGrid {results} {attribute} {mapping} />
  <p class="small muted">{verdictGuide(results)}</p>
</Card>

<style>
  @media (width >= 72rem) {
    .paired {
      display: grid;
      grid-template-columns: repeat(auto-fit, minmax(30rem, 1fr));
      align-items: start;
    }
  }
</style>
