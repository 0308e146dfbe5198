<script lang="ts">
  import { goTo, type Screen } from '../state';

  interface Props {
    screen: Screen;
    label: string;
    primary?: boolean;
  }

  const { screen, label, primary = false }: Props = $props();
</script>

<button type="button" class={{ primary }} onclick={() => goTo(screen)}>{label}</button>
