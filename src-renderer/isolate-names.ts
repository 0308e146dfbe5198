import { isolateNames } from '../shared/presentation/direction';

function isolateWithin(root: Node): void {
  const texts = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
  for (let node: Node | null = root; node; node = texts.nextNode()) {
    const safe = node.nodeValue && isolateNames(node.nodeValue);
    if (safe !== node.nodeValue) node.nodeValue = safe;
  }
}

/**
 * Names reach sentences on every screen, and the stored ones must stay as the file has them. So they are isolated in this
 * one place: after the page changes, and before it is painted.
 */
export function isolateNamesIn(page: Node): void {
  new MutationObserver((changes) => {
    for (const { type, target, addedNodes } of changes)
      for (const node of type === 'characterData' ? [target] : addedNodes) isolateWithin(node);
  }).observe(page, { subtree: true, childList: true, characterData: true });
}
