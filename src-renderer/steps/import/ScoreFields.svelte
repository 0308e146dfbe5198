<script lang="ts">
  import type { ScoreColumn } from '../../../shared/settings';
  import type { ColumnProfile } from '../../../shared/source';
  import NumberField from '../../components/NumberField.svelte';
  import type { Option } from '../../components/option';
  import SelectField from '../../components/SelectField.svelte';
  import BandOrder from './BandOrder.svelte';
  import { middleThreshold } from './mapping-draft';

  interface Props {
    score: ScoreColumn;
    profile?: ColumnProfile;
    problemWith: (setting: string) => string | undefined;
  }

  let { score = $bindable(), profile, problemWith }: Props = $props();

  type Kind = ScoreColumn['scale'] | 'bands';
  const KINDS: Option<Kind>[] = [
    { value: 'probability', label: 'A probability, 0 to 1' },
    { value: 'points', label: 'Points or deciles' },
    { value: 'bands', label: 'Named bands' },
  ];
  const DIRECTIONS = [
    { value: false, label: 'At or above the threshold' },
    { value: true, label: 'Below the threshold' },
  ];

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
      hint="The cut that the institution uses"
      problem={problemWith('threshold')}
      bind:value={score.threshold}
    />
  {/if}
  <SelectField label="The event is predicted" options={DIRECTIONS} bind:value={score.reversed} />
</div>
{#if score.bands.length > 0}<BandOrder bind:bands={score.bands} />{/if}
