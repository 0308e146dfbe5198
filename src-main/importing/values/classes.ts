import { fold, tidy } from './spelling';

/** Finds a class by its exact name, or else by a spelling that fits no other class. -1 if there is none. */
export function classFinder(classes: readonly string[]): (name: string) => number {
  const exact = new Map(classes.map((name, index) => [name, index]));
  const loose = new Map<string, number>();
  classes.forEach((name, index) => loose.set(fold(name), loose.has(fold(name)) ? -1 : index));
  return (name) => exact.get(tidy(name)) ?? loose.get(fold(name)) ?? -1;
}
