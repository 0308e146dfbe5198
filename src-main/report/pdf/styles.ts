import { PALETTES } from '../../../shared/presentation/charts/themes';
import type { Weight } from './fonts';

/** Sizes are in points. */
export interface TextStyle {
  weight: Weight;
  size: number;
  /** From one line to the next. */
  leading: number;
  colour: string;
  slanted?: boolean;
}

const { text, muted, accent, alert, rule } = PALETTES.print;

export const COLOURS = { text, accent, alert, rule, frame: '#8c96a3', info: '#eef4f9', warning: '#fdf3ea' };

export const STYLES = {
  title: { weight: 'bold', size: 19, leading: 24, colour: text },
  subtitle: { weight: 'regular', size: 11.5, leading: 16, colour: text },
  section: { weight: 'bold', size: 14, leading: 19, colour: accent },
  heading: { weight: 'bold', size: 11, leading: 15, colour: text },
  subheading: { weight: 'bold', size: 9.5, leading: 13.5, colour: text },
  body: { weight: 'regular', size: 9.5, leading: 13.5, colour: text },
  label: { weight: 'bold', size: 8.5, leading: 12.5, colour: muted },
  note: { weight: 'regular', size: 9, leading: 12.5, colour: text },
  caption: { weight: 'bold', size: 9, leading: 12.5, colour: text },
  small: { weight: 'regular', size: 8, leading: 11, colour: muted },
  tiny: { weight: 'regular', size: 7.5, leading: 10, colour: muted },
  stamp: { weight: 'bold', size: 8, leading: 11, colour: alert },
} satisfies Record<string, TextStyle>;
