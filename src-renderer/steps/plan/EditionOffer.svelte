<script lang="ts">
  import { CURRENT_EDITION } from '../../../shared/settings';
  import { Card, GoTo, Notice, TaskStatus } from '../../components';
  import { opened, saveSettings, Task } from '../../state';

  /** Shows nothing for a project of the current edition. */
  interface Props {
    /** One line that leads to the whole offer. */
    brief?: boolean;
  }

  const { brief = false }: Props = $props();
  const { settings } = $derived(opened);
  const moving = new Task<boolean>();
  const move = (): unknown => moving.run((ask) => saveSettings({ edition: CURRENT_EDITION }, ask));
</script>

{#if settings.edition < CURRENT_EDITION && brief}
  <Notice>
    These figures are computed by edition {settings.edition} of Evenhand’s methods. Edition {CURRENT_EDITION} is
    available.
    {#snippet actions()}<GoTo screen="plan" label="See what it changes" />{/snippet}
  </Notice>
{:else if settings.edition < CURRENT_EDITION}
  <Card
    title="Edition {CURRENT_EDITION} is available"
    hint="An edition fixes how the figures are computed. This project keeps edition {settings.edition} until you move it."
  >
    <ul>
      <li>Every figure comes from one fit, so it has one value wherever it is shown.</li>
      <li>When every outcome is known, the figures are the counted ones.</li>
      <li>Every computer gives the same digits.</li>
      <li>A firm verdict also needs the model-free interval, which no score can mislead.</li>
    </ul>
    <p>
      Figures and verdicts may move. Every label is kept, and reports already signed keep verifying. The
      report lists the move as an amendment, and there is no moving back.
    </p>
    <TaskStatus task={moving} label="Moving" />
    <div>
      <button type="button" disabled={moving.busy} onclick={move}>Move to edition {CURRENT_EDITION}…</button>
    </div>
  </Card>
{/if}
