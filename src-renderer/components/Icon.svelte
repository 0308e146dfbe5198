<script lang="ts" module>
  const CIRCLE = 'M8 1.5a6.5 6.5 0 1 0 0 13a6.5 6.5 0 0 0 0-13';

  const PATHS = {
    check: 'M3 8.5l3.2 3.2L13 4.8',
    cross: `${CIRCLE}M5.8 5.8l4.4 4.4M10.2 5.8l-4.4 4.4`,
    info: `${CIRCLE}M8 7.5V11M8 5v.1`,
    warning: 'M8 2l6.5 11.5h-13zM8 6.5v3M8 11.5v.1',
    folder: 'M1.5 3.5h4.5l1.5 2h7v7.5h-13z',
    file: 'M3.5 1.5h5.5l3.5 3.5v9.5h-9zM9 1.5V5h3.5',
    up: 'M8 13V3M4 7l4-4 4 4',
    down: 'M8 3v10M4 9l4 4 4-4',
    lock: 'M3.5 7.5h9v6.5h-9zM5.5 7.5V4.5a2.5 2.5 0 0 1 5 0v3',
  };
</script>

<script lang="ts">
  interface Props {
    name: keyof typeof PATHS;
  }

  const { name }: Props = $props();
</script>

<svg viewBox="0 0 16 16" aria-hidden="true"><path d={PATHS[name]} /></svg>

<style>
  svg {
    flex: none;
    width: 1.1em;
    height: 1.1em;
    fill: none;
    stroke: currentColor;
    stroke-linecap: round;
    stroke-linejoin: round;
    stroke-width: 1.5;
    vertical-align: -0.2em;
  }
</style>
