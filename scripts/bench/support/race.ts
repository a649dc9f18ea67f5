/** A clock for work done in this process. On a busy machine, wall time counts against longer turns. */
export function cpuTime(): number {
  const { user, system } = process.cpuUsage();
  return (user + system) / 1000;
}

/**
 * The best time of each contender in milliseconds. They take turns, so that a busy machine slows
 * all of them alike, and the early rounds warm them up.
 */
export async function race<Name extends string>(
  contenders: Record<Name, () => unknown>,
  rounds = 15,
  now = () => performance.now(),
): Promise<Record<Name, number>> {
  const best: Record<string, number> = {};
  const turns = Object.entries<() => unknown>(contenders);
  for (let round = 0; round < rounds; round++) {
    for (const [name, run] of turns) {
      const start = now();
      await run();
      best[name] = Math.min(best[name] ?? Infinity, now() - start);
    }
    // Or one contender would always find the cache as the same other one left it.
    turns.reverse();
  }
  return best;
}
