import { heading, paragraph, type Block } from '../../../shared/presentation/blocks';

/** Free text as it was typed, with a paragraph for each stretch between blank lines. */
export function freeText(text: string): Block[] {
  return text
    .split(/\n\s*\n/)
    .map((stretch) => stretch.trim())
    .filter((stretch) => stretch !== '')
    .map((stretch) => paragraph(stretch));
}

/** Nothing where there is nothing to put under the heading. */
export function headed(title: string, blocks: readonly Block[]): Block[] {
  return blocks.length === 0 ? [] : [heading(title), ...blocks];
}
