<script lang="ts">
  import { countOf, formatCount, formatDate, formatDateTime } from '../../shared/format';
  import { facts, list } from '../../shared/presentation/blocks';
  import type { Check, Verification } from '../../shared/report';
  import Blocks from '../blocks/Blocks.svelte';
  import { Card, Icon, Notice } from '../components';
  import FingerprintCheck from './FingerprintCheck.svelte';

  interface Props {
    verification: Verification;
  }

  const { verification }: Props = $props();
  const { valid, checks, signer, signedAt, caveats, subject } = $derived(verification);

  const CHECK_NAMES: Record<Check['name'], string> = {
    signature: 'Signature',
    'whole-file': 'Whole file',
    evidence: 'Embedded evidence',
    project: 'Project',
    data: 'Data',
    trail: 'Trail',
    figures: 'Figures',
  };
  const failures = $derived(checks.filter(({ passed }) => !passed).length);
</script>

{#if valid}
  <div role="status">
    <Notice tone="good"><strong>The report passed all {checks.length} checks.</strong></Notice>
  </div>
{:else}
  <Notice tone="danger">
    <strong>The report failed {countOf(failures, 'check')}.</strong> Do not rely on it until that is explained.
  </Notice>
{/if}

<div class="split even">
  <div class="stack">
    <Card title="Checks">
      <ul class="stack tight plain-list">
        {#each checks as { name, passed, message }, index (index)}
          <li>
            <span style:color="var(--{passed ? 'good' : 'danger'})">
              <Icon name={passed ? 'check' : 'cross'} />
            </span>
            <span><strong>{CHECK_NAMES[name]}: {passed ? 'passed' : 'failed'}.</strong> {message}</span>
          </li>
        {/each}
      </ul>
    </Card>
    {#if caveats.length > 0}
      <Card title="What this does not prove"><Blocks blocks={list(caveats)} /></Card>
    {/if}
  </div>
  <div class="stack">
    {#if signer}
      <Card title={valid ? 'Signer' : 'Signer, as the file claims'}>
        <Blocks
          blocks={[
            facts([
              ['Name', signer.name],
              ['Organisation', signer.organisation ?? 'None given'],
              ['Certificate from', signer.selfSigned ? 'The signer (self-signed)' : signer.issuer],
              ['Valid', `${formatDate(signer.validFrom)} to ${formatDate(signer.validTo)}`],
              ['Signed', signedAt === null ? 'No time given' : formatDateTime(signedAt)],
              ['Key', signer.algorithm],
              ['Fingerprint', signer.fingerprint],
            ]),
          ]}
        />
        {#if valid}<FingerprintCheck fingerprint={signer.fingerprint} />{/if}
      </Card>
    {/if}
    {#if subject}
      <Card title="What the report is about">
        <Blocks
          blocks={[
            facts([
              ['Data file', `${subject.source.fileName}, ${countOf(subject.source.rows, 'row')}`],
              ['Its SHA-256', subject.source.sha256],
              ['Trail', `Up to entry ${formatCount(subject.head.entry)}`],
              ['Its hash', subject.head.hash],
              ['Made with', `Evenhand ${subject.software}`],
            ]),
          ]}
        />
      </Card>
    {/if}
  </div>
</div>

<style>
  li {
    display: flex;
    gap: var(--space-2);
  }
</style>
