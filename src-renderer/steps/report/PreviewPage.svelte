<script lang="ts">
  import type { PdfPage } from './pdf-pages';

  interface Props {
    page: PdfPage;
    label: string;
  }

  const { page, label }: Props = $props();
  let text = $state('');
  let failed = $state(false);

  /** A page is drawn when it comes near, since a long report would take seconds. */
  function drawWhenNear(canvas: HTMLCanvasElement): () => void {
    const observer = new IntersectionObserver(
      (entries) => {
        if (!entries.some(({ isIntersecting }) => isIntersecting)) return;
        observer.disconnect();
        page
          .draw(canvas)
          .then(async () => (text = await page.text()))
          .catch(() => (failed = true));
      },
      { rootMargin: '600px' },
    );
    observer.observe(canvas);
    return () => observer.disconnect();
  }
</script>

<section aria-label={label}>
  {#if failed}<p>{label} could not be drawn here. Save a draft to see it.</p>{/if}
  <canvas aria-hidden="true" style:aspect-ratio={page.shape} {@attach drawWhenNear}></canvas>
  <p class="visually-hidden">{text}</p>
</section>

<style>
  section {
    position: relative;
    width: min(100%, 53rem);
    margin-inline: auto;
  }

  canvas {
    display: block;
    width: 100%;
    border: 1px solid var(--line-strong);
    background: white;
  }
</style>
