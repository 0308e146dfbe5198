<script lang="ts">
  import type { Subject } from '../../../shared/presentation/compared-gaps';
  import type { Topic } from '../../../shared/presentation/questions/topic';
  import Blocks from '../../blocks/Blocks.svelte';
  import { Card } from '../../components';

  interface Props {
    subject: Subject;
    title: string;
    topics: Topic[];
  }

  const { subject, title, topics }: Props = $props();
  const body = $derived(
    topics.flatMap((topic) => [...(topic.overall?.(subject) ?? []), ...(topic.body?.(subject) ?? [])]),
  );
  const details = $derived(
    topics.flatMap((topic) => [...(topic.details?.(subject) ?? []), ...(topic.onScreen?.(subject) ?? [])]),
  );
</script>

{#if body.length > 0}<Card {title}><Blocks blocks={body} /></Card>{/if}
{#if details.length > 0}<Card title={body.length > 0 ? 'In more detail' : title}>
    <Blocks blocks={details} />
  </Card>{/if}
