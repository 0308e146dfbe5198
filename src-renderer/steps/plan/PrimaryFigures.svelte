<script lang="ts">
  import { FIGURES, otherSide, type Figure } from '../../../shared/figures';
  import { listOf } from '../../../shared/format';
  import { figureInSentence } from '../../../shared/presentation/terms';
  import type { BinaryMapping } from '../../../shared/settings';
  import { CheckboxGroup, figureOptions, Notice } from '../../components';

  interface Props {
    figures: Figure[];
    mapping: BinaryMapping;
  }

  let { figures = $bindable(), mapping }: Props = $props();

  /** Where outcomes exist on one side of the decision only, every other figure needs the other side's too. */
  const estimable = $derived.by((): readonly Figure[] => {
    const { observable, favourable } = mapping;
    if (observable === 'all') return FIGURES;
    const seen = observable === 'favourable' ? favourable : otherSide(favourable);
    return ['favourableRate', seen === 'positive' ? 'ppv' : 'npv'];
  });
  const boundsOnly = $derived(figures.filter((figure) => !estimable.includes(figure)));
</script>

<CheckboxGroup
  label="Primary figures (the rest are reported as exploratory)"
  options={figureOptions(FIGURES, mapping)}
  bind:values={figures}
/>
{#if boundsOnly.length > 0}
  <Notice tone="warning">
    Some outcomes can never be known, so {listOf(boundsOnly.map(figureInSentence))} will get a worst and a best
    case but no verdict. Only {listOf(estimable.map(figureInSentence))} can be estimated.
    {#snippet actions()}
      <button type="button" onclick={() => (figures = [...estimable])}>Plan those two</button>
    {/snippet}
  </Notice>
{/if}
