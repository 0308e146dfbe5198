<script lang="ts">
  import { countOf } from '../../../shared/format';
  import { ListField } from '../../components';
  import type { BinaryDraft } from './mapping-draft';

  interface Props {
    binary: BinaryDraft;
    problemWith: (setting: string) => string | undefined;
  }

  let { binary = $bindable(), problemWith }: Props = $props();
  const cuts = $derived(binary.tiers ?? []);
  const bands = $derived(binary.score?.bands ?? []);
  let isOpen = $state(binary.tiers !== undefined);

  /** The cuts that stood when unreadable ones were typed. Discarding changes replaces both them and the typing. */
  let kept = $state<string | null>(null);

  function setCuts(typed: string[]): void {
    const band = (text: string): number =>
      bands.findIndex((name) => name.toLowerCase() === text.toLowerCase());
    const scores = typed.map((text) => (band(text) >= 0 ? band(text) + 1 : Number(text)));
    kept = scores.every(Number.isFinite) ? null : cuts.join();
    if (kept !== null) return;
    binary.tiers = scores.length > 0 ? scores : undefined;
    if (scores.length === 0) binary.tierNames = undefined;
  }
</script>

<details bind:open={isOpen}>
  <summary>Tiers, such as Low, Medium and High</summary>
  <div class="fields">
    <ListField
      label="Tiers start at"
      placeholder="e.g. 5; 8"
      hint="The lowest score of each tier after the first."
      problem={kept === cuts.join() ? 'Use scores with ; between them, as in 5; 8.' : problemWith('tiers')}
      bind:values={() => cuts.map((cut) => bands.at(cut - 1) ?? String(cut)), setCuts}
    />
    <ListField
      label="Names of the tiers"
      placeholder="e.g. Low; Medium; High"
      hint="{cuts.length > 0 ? countOf(cuts.length + 1, 'name') : 'One for each'}, from the lowest scores up."
      problem={problemWith('tierNames')}
      bind:values={
        () => binary.tierNames ?? [], (names) => (binary.tierNames = names.length > 0 ? names : undefined)
      }
    />
  </div>
</details>
