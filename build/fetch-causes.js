// Loaded before Electron's installer, which prints only "fetch failed" of a refused proxy or an unknown host.
const plainFetch = globalThis.fetch;

/**
 * @param {unknown} error
 * @returns {string[]}
 */
function causesOf(error) {
  return error instanceof Error ? [error.message, ...causesOf(error.cause)].filter(Boolean) : [];
}

globalThis.fetch = (...request) =>
  plainFetch(...request).catch((error) => {
    throw new Error(causesOf(error).join(': '));
  });
