<script lang="ts">
  import { FIGURES } from '../../../shared/figures';
  import { tableBlock } from '../../../shared/presentation/blocks';
  import { crossCheckBlocks } from '../../../shared/presentation/cross-check';
  import {
    chancesTable,
    countsTable,
    figureBlocks,
    ratesTable,
  } from '../../../shared/presentation/figure-tables';
  import { forestBlocks, posteriorBlocks } from '../../../shared/presentation/gap-charts';
  import Blocks from '../../blocks/Blocks.svelte';
  import { Card, figureOptions, SelectField, Terms } from '../../components';
  import { figureInFocus, viewpoint } from '../../state';
  import type { PanelProps } from './panel';

  const { results, attribute, mapping }: PanelProps = $props();
  const figure = $derived(viewpoint.figure ?? figureInFocus(attribute, results.primaryFigures));

  const options = $derived(
    figureOptions(FIGURES, mapping).map((option) =>
      results.primaryFigures.includes(option.value)
        ? option
        : { ...option, label: `${option.label} (exploratory)` },
    ),
  );
  const blocks = $derived.by(() => {
    const posteriors = posteriorBlocks(results, attribute, figure, mapping);
    const charts = posteriors.length > 0 ? posteriors : forestBlocks(results, attribute, figure, mapping);
    const chances =
      charts.length > 0 && attribute.groups.length > 1
        ? [tableBlock(chancesTable(results, attribute, figure))]
        : [];
    const isChecked =
      results.labelled < results.rows && attribute.groups.some((group) => group.crossCheck[figure]?.gap);
    const crossCheck = isChecked ? crossCheckBlocks(results, attribute, [figure]) : [];
    return [...figureBlocks(results, attribute, figure, mapping), ...charts, ...chances, ...crossCheck];
  });
</script>

<Card title="One figure in full">
  <div class="choice">
    <SelectField label="Figure" {options} bind:value={() => figure, (next) => (viewpoint.figure = next)} />
  </div>
  <Blocks {blocks} />
  <Terms keys={['gap', 'ratio', 'interval', 'posterior', 'bounds', 'firm']} />
</Card>
<Card title="Counts and rates">
  <Blocks blocks={[countsTable(attribute, mapping), ratesTable(attribute, FIGURES)].map(tableBlock)} />
  <Terms keys={FIGURES} />
</Card>

<style>
  .choice :global(select) {
    max-width: 22rem;
  }
</style>
