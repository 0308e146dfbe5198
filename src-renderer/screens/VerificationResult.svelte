<script lang="ts">
  import type { Snippet } from 'svelte';
  import { countOf, formatCount } from '../../shared/format';
  import { facts, list } from '../../shared/presentation/blocks';
  import { signerFacts, verificationHeadline } from '../../shared/presentation/verification';
  import type { Check, Verification } from '../../shared/report';
  import Blocks from '../blocks/Blocks.svelte';
  import { Card, Icon, Notice } from '../components';
  import FingerprintCheck from './FingerprintCheck.svelte';

  interface Props {
    verification: Verification;
    /** Under the signers. */
    children: Snippet;
  }

  const { verification, children }: Props = $props();
  const { valid, checks, unchecked, signers, warnings, caveats, subject } = $derived(verification);

  const CHECK_NAMES: Record<Check['name'], string> = {
    signature: 'Signature',
    'whole-file': 'Whole file',
    evidence: 'Embedded evidence',
    pages: 'Pages',
    source: 'Data file',
    project: 'Project',
    data: 'Data',
    trail: 'Trail',
    figures: 'Figures',
  };
  const headline = $derived(verificationHeadline(verification));
</script>

{#if valid}
  <div role="status">
    <Notice tone={unchecked.length > 0 ? 'warning' : 'good'}>
      <strong>{headline}.</strong>
      {unchecked.map(({ message }) => message).join(' ')}
    </Notice>
  </div>
{:else}
  <Notice tone="danger"><strong>{headline}.</strong> Do not rely on it until that is explained.</Notice>
{/if}
{#each warnings as warning, index (index)}<Notice tone="warning">{warning}</Notice>{/each}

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
    {#each signers as signer, index (index)}
      <Card title="{index === 0 ? 'Signer' : 'Countersigner'}{valid ? '' : ', as the file claims'}">
        <Blocks blocks={[facts(signerFacts(signer))]} />
        {#if valid}<FingerprintCheck fingerprint={signer.fingerprint} />{/if}
      </Card>
    {/each}
    {@render children()}
    {#if subject}
      <Card title="What the report is about">
        <Blocks
          blocks={[
            facts([
              [
                'Data file',
                subject.source.fileName +
                  (subject.source.rows === null ? '' : `, ${countOf(subject.source.rows, 'row')}`),
              ],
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
