import { PALETTES } from '../../../shared/presentation/charts/themes';
import type { Weight } from './fonts';

/** Sizes are in points. */
export interface TextStyle {
  weight: Weight;
  size: number;
  /** From one line to the next. */
  leading: number;
  colour: string;
}

const { text, muted, accent, alert, rule } = PALETTES.print;

export const COLOURS = { text, accent, alert, rule, frame: '#8c96a3', info: '#eef4f9', warning: '#fdf3ea' };

export const STYLES = {
  title: { weight: 'bold', size: 24, leading: 30, colour: text },
  subtitle: { weight: 'regular', size: 13, leading: 18, colour: text },
  section: { weight: 'bold', size: 13, leading: 18, colour: accent },
  heading: { weight: 'bold', size: 10, leading: 14, colour: text },
  body: { weight: 'regular', size: 9, leading: 13, colour: text },
  label: { weight: 'regular', size: 9, leading: 13, colour: muted },
  note: { weight: 'regular', size: 8.5, leading: 12, colour: text },
  caption: { weight: 'bold', size: 8.5, leading: 12, colour: text },
  small: { weight: 'regular', size: 7.5, leading: 10.5, colour: muted },
  stamp: { weight: 'bold', size: 7.5, leading: 10.5, colour: alert },
} satisfies Record<string, TextStyle>;

export const MARGINS = { side: 56, top: 66, bottom: 60 };
