<script lang="ts">
  import { isRate, needsOutcomes } from '../../../shared/figures';
  import { figuresOf, type Subject } from '../../../shared/presentation/compared-gaps';
  import { tableBlock } from '../../../shared/presentation/blocks';
  import { crossCheckBlocks } from '../../../shared/presentation/cross-check';
  import { chancesTable, figureBlocks, ratesTable } from '../../../shared/presentation/figure-tables';
  import { forestBlocks, posteriorBlocks } from '../../../shared/presentation/gap-charts';
  import Blocks from '../../blocks/Blocks.svelte';
  import { Card, figureOptions, SelectField, Terms } from '../../components';
  import { figureInFocus, viewpoint } from '../../state';

  const subject: Subject = $props();
  const { results, attribute, mapping } = $derived(subject);
  const figures = $derived(figuresOf(results));
  const figure = $derived(
    figures.find((each) => each === viewpoint.figure) ??
      figureInFocus(attribute, [...results.primaryFigures.filter(isRate).filter(needsOutcomes), 'accuracy']),
  );

  const options = $derived(
    figureOptions(figures, mapping).map((option) =>
      results.primaryFigures.includes(option.value)
        ? option
        : { ...option, label: `${option.label} (exploratory)` },
    ),
  );
  const blocks = $derived.by(() => {
    const posteriors = posteriorBlocks(subject, figure);
    const charts = posteriors.length > 0 ? posteriors : forestBlocks(subject, figure);
    const chances =
      charts.length > 0 && attribute.groups.length > 1 ? [tableBlock(chancesTable(subject, figure))] : [];
    const isChecked =
      results.labelled < results.rows && attribute.groups.some((group) => group.crossCheck[figure]?.gap);
    const crossCheck = isChecked ? crossCheckBlocks(results, attribute, [figure]) : [];
    return [...figureBlocks(subject, figure), ...charts, ...chances, ...crossCheck];
  });
</script>

<Card title="One figure in full">
  <div class="choice">
    <SelectField label="Figure" {options} bind:value={() => figure, (next) => (viewpoint.figure = next)} />
  </div>
  <Blocks {blocks} />
  <Terms keys={['gap', 'ratio', 'interval', 'posterior', 'bounds', 'firm']} />
</Card>
<Card title="Every rate">
  <Blocks blocks={[tableBlock(ratesTable(subject, figures))]} />
  <Terms keys={figures} />
</Card>

<style>
  .choice :global(select) {
    max-width: 22rem;
  }
</style>
