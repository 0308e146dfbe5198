<script lang="ts">
  import { countOf, formatDateTime } from '../../../shared/format';
  import { precedentText } from '../../../shared/presentation/next-year';
  import { Card, Notice } from '../../components';
  import { opened } from '../../state';

  const { plan, settings } = $derived(opened.audit);
</script>

{#if plan.precedent}<Notice>{precedentText(plan.precedent)}</Notice>{/if}
{#if plan.fixed}
  <Card
    title="The plan is on record"
    hint="By {plan.fixed.actor}, {formatDateTime(plan.fixed.at)}. Computed by edition {settings.edition}."
  >
    {#if plan.amendments.length === 0}
      <p>
        There are no amendments. You can still change anything: the report will print the change and your
        reason.
      </p>
    {:else}
      <ol class="stack plain-list" aria-label="Amendments">
        {#each plan.amendments as { entry, at, actor, reason, labels, changes }, index (entry)}
          <li>
            <h3>Amendment {index + 1}: {reason || 'no reason given'}</h3>
            <p class="small muted">By {actor}, {formatDateTime(at)}, after {countOf(labels, 'label')}</p>
            <ul>
              {#each changes as change, place (place)}<li>{change}</li>{/each}
            </ul>
          </li>
        {/each}
      </ol>
    {/if}
  </Card>
{:else}
  <Card title="Why record a plan?">
    <p>
      The other side may say that the threshold, the figures or the moment to stop were chosen to suit the
      answer. A plan that is fixed beforehand shows that they came first. You can change anything later, as an
      amendment that the report prints with your reason.
    </p>
  </Card>
{/if}
