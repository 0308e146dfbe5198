export type ChartTheme = 'light' | 'dark' | 'print';

export interface Palette {
  font: string;
  background: string;
  text: string;
  muted: string;
  rule: string;
  band: string;
  accent: string;
  alert: string;
  /** In order of use. Each curve has its own dash and symbol as well. */
  curves: string[];
}

// Hues follow Okabe and Ito's colour-blind-safe set, darkened or lightened for contrast with the background.
const LIGHT: Palette = {
  font: '-apple-system, BlinkMacSystemFont, Segoe UI, Inter, Roboto, Noto Sans, Liberation Sans, sans-serif',
  background: '#ffffff',
  text: '#1b2430',
  muted: '#566171',
  rule: '#dfe3e9',
  band: '#e6edf3',
  accent: '#0067a5',
  alert: '#b84a00',
  curves: ['#0067a5', '#b84a00', '#00805d', '#a8508a', '#8a6d00', '#3d4552'],
};

export const PALETTES: Record<ChartTheme, Palette> = {
  light: LIGHT,
  print: { ...LIGHT, font: 'DejaVu Sans, Verdana, sans-serif' },
  dark: {
    font: LIGHT.font,
    background: '#1a2027',
    text: '#e6eaf0',
    muted: '#a5afbd',
    rule: '#333c49',
    band: '#2b3847',
    accent: '#66b8ec',
    alert: '#f5a44a',
    curves: ['#66b8ec', '#f5a44a', '#3fcaa0', '#e29ac6', '#e8dc5a', '#c4ccd8'],
  },
};
