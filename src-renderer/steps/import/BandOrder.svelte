<script lang="ts">
  import { Icon } from '../../components';

  interface Props {
    bands: string[];
  }

  let { bands = $bindable() }: Props = $props();

  function move(index: number, by: number): void {
    const target = index + by;
    if (target >= 0 && target < bands.length)
      bands = bands.with(index, bands[target]).with(target, bands[index]);
  }
</script>

<fieldset>
  <legend>Bands, from the lowest score to the highest</legend>
  <ol>
    {#each bands as band, index (band)}
      <li>
        <div class="row">
          <span>{band}</span>
          <button type="button" class="quiet" aria-label="Move {band} up" onclick={() => move(index, -1)}>
            <Icon name="up" />
          </button>
          <button type="button" class="quiet" aria-label="Move {band} down" onclick={() => move(index, 1)}>
            <Icon name="down" />
          </button>
        </div>
      </li>
    {/each}
  </ol>
</fieldset>

<style>
  span {
    min-width: 8rem;
  }
</style>
