<script lang="ts">
  interface Props {
    name: string;
    description: string;
    onclick: () => void;
  }

  const { name, description, onclick }: Props = $props();
</script>

<button class="entry" {onclick}>
  <strong>{name}</strong>
  <span class="muted">{description}</span>
</button>

<style>
  button {
    flex: 1;
    flex-direction: column;
    align-items: flex-start;
    gap: 0;
    max-width: none;
    margin-inline: calc(-1 * var(--space-2));
    padding: 0.35rem var(--space-2);
    overflow-wrap: anywhere;
  }

  strong {
    color: var(--accent);
  }
</style>
