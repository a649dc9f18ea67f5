import { createHash, randomUUID } from "node:crypto";
import { type Stats, statSync } from "node:fs";
import { rm } from "node:fs/promises";
import { basename, dirname, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { lock } from "proper-lockfile";
import writeFileAtomic from "write-file-atomic";

/** A hidden name in the same folder, whose length doesn't depend on the file's. */
const beside = (place: string, id: string): string => join(dirname(place), `.extgen-${id}`);

/** Differs whenever the file does. Empty while there is none. */
export function versionOf(place: string): string {
  try {
    const { ino, size, mtimeNs, ctimeNs } = statSync(place, { bigint: true });
    return `${ino} ${size} ${mtimeNs} ${ctimeNs}`;
  } catch {
    return "";
  }
}

/** Writes `bytes` beside `place`, with the mode and owner of `like`. What `use` doesn't rename is removed. */
export async function withStagedFile<T>(
  place: string,
  bytes: Uint8Array,
  like: Stats | undefined,
  use: (staged: string) => Promise<T>,
): Promise<T> {
  const staged = beside(place, randomUUID());
  const buffer = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
  await writeFileAtomic(
    staged,
    buffer,
    like ? { mode: like.mode, chown: { uid: like.uid, gid: like.gid } } : {},
  );
  try {
    return await use(staged);
  } finally {
    await rm(staged, { force: true });
  }
}

/** Keeps the hosts of other processes out. The lock of one that was killed lapses after 10 s. */
export async function withLock<T>(place: string, work: () => Promise<T>): Promise<T> {
  const release = await lock(place, {
    lockfilePath: beside(
      place,
      `${createHash("sha256").update(basename(place)).digest("hex").slice(0, 16)}.lock`,
    ),
    realpath: false,
    retries: { retries: 1000, minTimeout: 2, maxTimeout: 20, randomize: true },
    // The default would end the process. The last look before a rename still guards the file.
    onCompromised: () => {},
  });
  try {
    return await work();
  } finally {
    await release().catch(() => {});
  }
}

const pollMs = 50;
const firstPatience = 10;

/**
 * Calls back once a change has come to rest. While a file keeps changing it calls back at doubling
 * intervals, so that reading it each time stays linear. Polling outlives the file's folder, unlike `fs.watch`.
 */
export function pollForChanges(place: string, onChange: () => void): () => void {
  const stopped = new AbortController();
  async function poll(reported: string): Promise<void> {
    for (let seen = reported, waited = 0, patience = firstPatience; ; ) {
      await sleep(pollMs, undefined, { ref: false, signal: stopped.signal });
      const version = versionOf(place);
      const isAtRest = version === seen;
      seen = version;
      if (version === reported || (!isAtRest && ++waited < patience)) continue;
      [reported, waited, patience] = [version, 0, isAtRest ? firstPatience : patience * 2];
      onChange();
    }
  }
  poll(versionOf(place)).catch((error: unknown) => {
    if (!stopped.signal.aborted) throw error;
  });
  return () => stopped.abort();
}
