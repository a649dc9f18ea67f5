/**
 * The best time of each contender in milliseconds. They take turns, so that a busy machine slows
 * all of them alike, and the early rounds warm them up.
 */
export async function race<Name extends string>(
  contenders: Record<Name, () => unknown>,
  rounds = 15,
): Promise<Record<Name, number>> {
  const best: Record<string, number> = {};
  for (let round = 0; round < rounds; round++) {
    for (const [name, run] of Object.entries<() => unknown>(contenders)) {
      const start = performance.now();
      await run();
      best[name] = Math.min(best[name] ?? Infinity, performance.now() - start);
    }
  }
  return best;
}
