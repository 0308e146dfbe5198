<script lang="ts">
  import { GLOSSARY } from '../../../shared/presentation/glossary';
  import { SCOPE_MEANINGS, SCOPE_NAMES } from '../../../shared/presentation/terms';
  import type { Analysis, AssessmentOptions } from '../../../shared/settings';
  import { METHOD_OPTIONS, NumberField, SelectField, type Option } from '../../components';

  interface Props {
    analysis: Analysis;
    assessment: Omit<AssessmentOptions, 'costs'>;
    binary: boolean;
  }

  let { analysis = $bindable(), assessment = $bindable(), binary }: Props = $props();

  const scopes = (['process', 'file'] as const).map((value) => ({
    value,
    label: SCOPE_NAMES[value],
    hint: SCOPE_MEANINGS[value],
  }));
  const PRIORS: Option<AssessmentOptions['prior']>[] = [
    {
      value: 'informative',
      label: 'The model’s own confidence',
      hint: 'What is assumed of accuracy before any label is seen.',
    },
    { value: 'uniform', label: 'Uniform', hint: 'Assumes nothing of accuracy before any label is seen.' },
  ];
</script>

<div class="fields">
  <SelectField label="The figures describe" options={scopes} bind:value={analysis.scope} />
  <NumberField
    label="Seed"
    hint={GLOSSARY.seed.meaning}
    whole
    min={0}
    max={Number.MAX_SAFE_INTEGER}
    bind:value={analysis.seed}
  />
</div>
{#if binary}
  <div class="fields">
    <SelectField label="Estimator for gaps" options={METHOD_OPTIONS} bind:value={analysis.method} />
    <NumberField
      label="Prior scale"
      hint={GLOSSARY.priorScale.meaning}
      min={0.01}
      max={100}
      bind:value={analysis.priorScale}
    />
  </div>
{/if}
<div class="fields">
  <SelectField label="Prior for accuracy" options={PRIORS} bind:value={assessment.prior} />
  <NumberField
    label="Strength of that prior"
    hint="How many labels it is worth."
    min={0.01}
    max={1000}
    bind:value={assessment.strength}
  />
  <NumberField
    label="Confidence bins"
    hint="For the reliability diagram and calibration error."
    whole
    min={1}
    max={100}
    bind:value={assessment.bins}
  />
</div>
