<script lang="ts">
  import { FIGURES, otherSide, PLANNED_FIGURES, type PlannedFigure } from '../../../shared/figures';
  import { listOf } from '../../../shared/format';
  import { figureInSentence } from '../../../shared/presentation/terms';
  import type { BinaryMapping } from '../../../shared/settings';
  import { CheckboxGroup, figureOptions, Notice } from '../../components';

  interface Props {
    figures: PlannedFigure[];
    mapping: BinaryMapping;
  }

  let { figures = $bindable(), mapping }: Props = $props();

  /** Where outcomes exist on one side of the decision only, every other figure needs the other side's too. */
  const estimable = $derived.by((): readonly PlannedFigure[] => {
    const { observable, favourable } = mapping;
    if (observable === 'all') return PLANNED_FIGURES;
    const seen = observable === 'favourable' ? favourable : otherSide(favourable);
    return ['favourableRate', seen === 'positive' ? 'ppv' : 'npv'];
  });
  const boundsOnly = $derived(figures.filter((figure) => !estimable.includes(figure)));
</script>

<CheckboxGroup
  label="Primary figures (the rest are reported as exploratory)"
  options={figureOptions(mapping.score ? PLANNED_FIGURES : FIGURES, mapping)}
  bind:values={figures}
/>
{#if boundsOnly.length > 0}
  <Notice tone="warning">
    Some outcomes can never be known, so {listOf(boundsOnly.map(figureInSentence))} will get no verdict, and at
    most a worst and a best case. Only {listOf(estimable.map(figureInSentence))} can be estimated.
    {#snippet actions()}
      <button type="button" onclick={() => (figures = [...estimable])}>Plan those two</button>
    {/snippet}
  </Notice>
{/if}
