<script lang="ts">
  import { formatExact } from '../../../shared/format';
  import type { ScoreColumn } from '../../../shared/settings';
  import type { ColumnProfile } from '../../../shared/source';
  import { labelled, NumberField, RadioGroup, SelectField } from '../../components';
  import BandOrder from './BandOrder.svelte';
  import { middleThreshold } from './mapping-draft';

  interface Props {
    score: ScoreColumn;
    event: string;
    profile?: ColumnProfile;
    problemWith: (setting: string) => string | undefined;
  }

  let { score = $bindable(), event, profile, problemWith }: Props = $props();

  type Kind = ScoreColumn['scale'] | 'bands';
  const KINDS = labelled<Kind>({
    probability: 'A probability, 0 to 1',
    points: 'Points or deciles',
    bands: 'Named bands',
  });
  const cut = $derived(score.bands.at(score.threshold - 1) ?? formatExact(score.threshold));
  const directions = $derived([
    { value: false, label: `High: ${cut} or more`, hint: 'As with a risk score or a probability' },
    { value: true, label: `Low: below ${cut}`, hint: 'As with a credit score and default' },
  ]);

  function setKind(kind: Kind): void {
    const seen = profile?.bands.length ? profile.bands : (profile?.values.map(({ value }) => value) ?? []);
    const next = kind === 'bands' ? ({ scale: 'points', bands: seen } as const) : { scale: kind, bands: [] };
    score = { ...score, ...next, threshold: middleThreshold(next, profile) };
  }
</script>

<div class="fields">
  <SelectField
    label="The score is"
    options={KINDS}
    problem={problemWith('scale') ?? problemWith('bands')}
    bind:value={() => (score.bands.length > 0 ? 'bands' : score.scale), setKind}
  />
  {#if score.bands.length > 0}
    <SelectField
      label="Threshold"
      options={score.bands.map((label, index) => ({ label, value: index + 1 }))}
      bind:value={score.threshold}
    />
  {:else}
    <NumberField
      label="Threshold"
      hint="The institution’s cut. Evenhand can only guess it."
      problem={problemWith('threshold')}
      bind:value={score.threshold}
    />
  {/if}
</div>
<RadioGroup label="Which scores mean “will {event}”?" options={directions} bind:value={score.reversed} />
{#if score.bands.length > 0}<BandOrder bind:bands={score.bands} />{/if}
