import { sentences } from '../../../shared/presentation/blocks';
import { asEmbedded, isPublic, type Attachment } from '../../../shared/public-copy';
import type { Check } from '../../../shared/report';
import type { Figures } from '../../editions/edition';
import { asFormat1 } from '../../editions/edition-1/format-1';
import { EDITION_TABLE } from '../../editions/editions';
import type { History } from '../project/history';
import { publicCopyOf, type Recomputation } from './gather-evidence';

type Tree = Record<string, unknown>;

const isTree = (value: unknown): value is Tree => typeof value === 'object' && value !== null;

function brief(value: unknown): string {
  if (Array.isArray(value)) return `a list of ${value.length}`;
  return isTree(value) ? 'present' : (JSON.stringify(value)?.slice(0, 200) ?? 'absent');
}

/** In words, or null where two JSON values are the same. A key that only one of them has is a difference. `only` picks the keys that count. */
function firstDifference(
  stated: unknown,
  found: unknown,
  only = /^/,
  path: readonly string[] = [],
): string | null {
  if (isTree(stated) && isTree(found) && brief(stated) === brief(found)) {
    for (const key of new Set([...Object.keys(found), ...Object.keys(stated)])) {
      const [theirs, own] = [stated, found].map((tree) => (Object.hasOwn(tree, key) ? tree[key] : undefined));
      const step = Array.isArray(found) && isTree(own) && typeof own.name === 'string' ? own.name : key;
      const difference = firstDifference(theirs, own, only, [...path, step]);
      if (difference !== null) return difference;
    }
    return null;
  }
  return stated === found || !only.test(path.at(-1) ?? '')
    ? null
    : `${path.join(' > ')} is ${brief(stated)} in the report, and ${brief(found)} from the project`;
}

/** Every value of the attachment must be the recomputed one, but for its version and time, which the PDF vouches for. */
export function checkFigures(
  stated: Attachment,
  { order, figures, evidenceOf }: Recomputation,
  history: History,
): Check {
  const differenceFrom = (own: Figures, only?: RegExp): string | null => {
    const evidence = { ...evidenceOf(own), software: stated.software, createdAt: stated.createdAt };
    const found: unknown =
      isPublic(stated) && order.edition > 1
        ? publicCopyOf(evidence, order, stated.publicCopy.minCell)
        : stated.format === 1
          ? asFormat1(evidence, history.changes)
          : asEmbedded(evidence);
    return firstDifference(stated, JSON.parse(JSON.stringify(found)), only);
  };
  const name = 'figures';
  let difference = differenceFrom(figures);
  if (difference === null)
    return {
      name,
      passed: true,
      message: 'Every figure was recomputed from the rows and the trail, and is identical.',
    };

  try {
    const allowed = !isPublic(stated) && EDITION_TABLE[order.edition].reconcile?.(order, figures, stated);
    if (allowed) difference = differenceFrom(allowed);
  } catch {
    // The stated figures have not the shape of any that were computed, so the difference stands.
  }
  if (difference !== null)
    return { name, passed: false, message: `The figures do not follow from the project: ${difference}.` };
  const borderline = differenceFrom(figures, /^(verdict|firm)$/);
  const message = sentences(
    'The figures were recomputed from the rows and the trail. Every count is the same, every estimate agrees within Monte Carlo error, and every verdict and warning follows from them.',
    `The last digits of edition ${order.edition} can depend on the machine.`,
    borderline !== null &&
      `At least one verdict lies so near its bar that it came out differently here, and should not be relied on: ${borderline}.`,
  );
  return { name, passed: true, message };
}
