<script lang="ts">
  import { Notice, TextField } from '../components';

  /** Nobody compares 64 digits reliably by eye. */
  interface Props {
    fingerprint: string;
  }

  const { fingerprint }: Props = $props();
  /** OpenSSL prints "sha256 Fingerprint=" first, and other tools have their own labels. */
  const LABEL = /^.*(fingerprint|sha-?256)[\s):=]*/is;
  const digitsOf = (text: string): string =>
    text
      .replace(LABEL, '')
      .replace(/[\s:-]/g, '')
      .toUpperCase();

  let typed = $state('');
  const [given, actual] = $derived([digitsOf(typed), digitsOf(fingerprint)]);
</script>

<TextField
  label="Fingerprint that the signer gave you"
  hint="Paste it to compare. It must come from the signer, and not from the report itself."
  bind:value={typed}
/>
{#if given === actual}
  <div role="status"><Notice tone="good">The fingerprints match.</Notice></div>
{:else if !actual.startsWith(given)}
  <Notice tone="danger">The fingerprints differ: this report was not signed with that identity.</Notice>
{:else if given !== ''}
  <p class="muted" role="status">The same so far, but only the whole fingerprint counts.</p>
{/if}
