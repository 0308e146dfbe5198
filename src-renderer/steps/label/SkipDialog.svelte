<script lang="ts">
  import type { SkipReason } from '../../../shared/trail';
  import { Dialog, labelled, RadioGroup, TextField } from '../../components';

  interface Props {
    caseId: string;
    onskip: (reason: SkipReason, note: string) => void;
    onclose: () => void;
  }

  const { caseId, onskip, onclose }: Props = $props();

  const REASONS = labelled<SkipReason>({
    unclear: 'The record is unclear',
    pending: 'The outcome cannot be known yet',
    'not-found': 'File not found',
    other: 'Another reason',
  });
  let reason = $state<SkipReason>('unclear');
  let note = $state('');
</script>

<Dialog
  title="Skip case {caseId}"
  submitLabel="Skip this case"
  {onclose}
  onsubmit={() => onskip(reason, note.trim())}
>
  <p class="muted">Skips are counted by group in the report, since uneven skipping could bend the result.</p>
  <RadioGroup label="Why?" options={REASONS} bind:value={reason} />
  <TextField
    label={reason === 'other' ? 'Note' : 'Note (optional)'}
    required={reason === 'other'}
    bind:value={note}
  />
</Dialog>
