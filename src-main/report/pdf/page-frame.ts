import type { Cover } from '../content/cover';
import type { Sheet } from './sheet';
import { COLOURS, STYLES, type TextStyle } from './styles';

const WATERMARK: TextStyle = { weight: 'bold', size: 120, leading: 120, colour: COLOURS.text };
const HEADER_RISE = 32;
const FOOTER_DROP = 20;

/** Drawn last and faintly, so that nothing hides it and it hides nothing. */
function drawWatermark(sheet: Sheet): void {
  const { doc } = sheet;
  doc
    .save()
    .translate(doc.page.width / 2, doc.page.height / 2)
    .rotate(-50)
    .fillOpacity(0.06);
  sheet.write(['DRAFT'], WATERMARK, -sheet.measure('DRAFT', WATERMARK) / 2, -WATERMARK.leading / 2);
  doc.restore();
}

/** All that a page needs in order to be recognised when it is copied on its own. */
export function drawPageFrame(sheet: Sheet, cover: Cover, page: number, pages: number): void {
  const headerTop = sheet.top - HEADER_RISE;
  const footerTop = sheet.top + sheet.height + FOOTER_DROP;
  const stamp = cover.stamps.join('  ·  ');
  sheet.decorate(() => {
    if (page > 1) {
      const room = sheet.width - sheet.measure(stamp, STYLES.stamp) - 20;
      sheet.write(
        sheet.clamp(`${cover.title}: ${cover.subject}`, STYLES.small, room, 1),
        STYLES.small,
        sheet.left,
        headerTop,
      );
    }
    sheet.write([stamp], STYLES.stamp, sheet.right, headerTop, 'right');
    sheet.write([cover.footer], STYLES.small, sheet.left, footerTop);
    sheet.write([`Page ${page} of ${pages}`], STYLES.small, sheet.right, footerTop, 'right');
    if (cover.draft) drawWatermark(sheet);
  });
  sheet.rule(footerTop - 4, COLOURS.rule);
}
