import { HostError } from "@extgen/sdk/internal";

export interface Listing<T> {
  readonly items: readonly T[];
  readonly pages: number;
}

/** Far above any real host's, so that a checker can still measure a list that is too long for one. */
const limits = { items: 100_000, pages: 1000, mebibytes: 32 };

/** Follows a list's cursors to its end, or refuses it. */
export async function listAll<T>(
  method: string,
  readPage: (cursor: string | undefined) => Promise<{ items: T[]; nextCursor?: string | undefined }>,
): Promise<Listing<T>> {
  const pages: T[][] = [];
  const cursors = new Set<string | undefined>();
  let count = 0;
  let size = 0;
  let cursor: string | undefined;
  do {
    if (cursors.has(cursor))
      throw new HostError("list-too-long", `${method} never ends: it gave one cursor twice.`);
    cursors.add(cursor);
    const page = await readPage(cursor);
    pages.push(page.items);
    count += page.items.length;
    cursor = page.nextCursor;
    if (cursor !== undefined) size += JSON.stringify(page).length;
    const isEndless =
      cursor !== undefined && (pages.length >= limits.pages || size > limits.mebibytes * 2 ** 20);
    if (count > limits.items || isEndless) {
      throw new HostError(
        "list-too-long",
        `${method} goes past ${limits.items} items, ${limits.pages} pages or ${limits.mebibytes} MiB.`,
      );
    }
  } while (cursor !== undefined);
  return { items: pages.flat(), pages: pages.length };
}
