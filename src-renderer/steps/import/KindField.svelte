<script lang="ts">
  import { KINDS } from '../../../shared/presentation/kinds';
  import { AUDIT_KINDS, type AuditKind, type Mapping } from '../../../shared/settings';
  import { RadioGroup, type Option } from '../../components';

  interface Props {
    kind: Mapping['kind'];
    auditKind: AuditKind | undefined;
  }

  let { kind = $bindable(), auditKind = $bindable() }: Props = $props();

  type Choice = AuditKind | 'classes';

  const OPTIONS: Option<Choice>[] = [
    ...AUDIT_KINDS.map((value) => ({ value, label: KINDS[value].name, hint: KINDS[value].purpose })),
    {
      value: 'classes',
      label: 'A classifier with several classes',
      hint: 'Credit grades, kinds of document.',
    },
  ];

  function choose(choice: Choice): void {
    kind = choice === 'classes' ? 'classes' : 'binary';
    auditKind = choice === 'classes' || choice === 'classifier' ? undefined : choice;
  }
</script>

<div class="card">
  <RadioGroup
    label="What kind of audit is this?"
    options={OPTIONS}
    bind:value={() => (kind === 'classes' ? 'classes' : (auditKind ?? 'classifier')), choose}
  />
</div>

<style>
  /* Four choices sit two by two, so that none is left on a line of its own. */
  div :global(fieldset > div) {
    grid-template-columns: repeat(auto-fit, minmax(max(13rem, 40%), 1fr));
  }
</style>
