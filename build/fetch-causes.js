// Loaded before Electron's installer, which prints only "fetch failed" of a refused proxy or an unknown host.
const plainFetch = globalThis.fetch;

/**
 * @param {unknown} error
 * @returns {string[]}
 */
function causesOf(error) {
  return error instanceof Error ? [error.message, ...causesOf(error.cause)].filter(Boolean) : [];
}

/** @type {typeof fetch} */
const fetchWithCauses = (...request) =>
  plainFetch(...request).catch((error) => {
    throw new Error(causesOf(error).join(': '));
  });

// TypeScript would read a plain assignment as a second declaration of the global.
Object.assign(globalThis, { fetch: fetchWithCauses });
