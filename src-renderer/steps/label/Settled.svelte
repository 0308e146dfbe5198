<script lang="ts">
  import { GoTo, Notice } from '../../components';

  /** Says whether more labels are needed, to a screen reader too. */
  interface Props {
    settled: boolean;
    sentence: string;
  }

  const { settled, sentence }: Props = $props();
</script>

<div role="status">
  {#if settled}
    <Notice tone="good">
      {sentence}
      {#snippet actions()}<GoTo screen="results" label="See the results" />{/snippet}
    </Notice>
  {:else}
    <p class="muted">{sentence}</p>
  {/if}
</div>
