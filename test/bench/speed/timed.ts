/** In seconds. CPU time counts every thread, so V8's compiler and collector too. */
export function timed<T>(work: () => T): { cpu: number; wall: number; result: T } {
  const [usage, started] = [process.cpuUsage(), performance.now()];
  const result = work();
  const { user, system } = process.cpuUsage(usage);
  return { cpu: (user + system) / 1e6, wall: (performance.now() - started) / 1e3, result };
}
