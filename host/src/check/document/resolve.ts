import { ImportMap } from "@jspm/import-map";
import type { Load } from "./load.js";
import type { Scan } from "./scan.js";

/** Stands for the frame's own address, behind which there is no site. Real hosts serve it over HTTPS. */
export const frameUrl = new URL("https://frame.invalid/");

export const absolute = (address: string, base: URL): URL | undefined =>
  URL.canParse(address, base) ? new URL(address, base) : undefined;

function importMapOf({ importMaps }: Scan, base: URL): ImportMap {
  const map = new ImportMap({ mapUrl: base });
  // The first map to name a module wins.
  for (const text of importMaps.toReversed()) {
    try {
      map.extend(JSON.parse(text));
    } catch {
      // A browser too ignores a broken map, and then can't resolve what it named.
    }
  }
  return map;
}

/** Gives the address that a browser would ask for, or nothing where it could not make one. */
export function resolverFor(scan: Scan, base: URL): (load: Load) => URL | undefined {
  const map = importMapOf(scan, base);
  return ({ address, isImport }) => {
    if (!isImport) return absolute(address, base);
    try {
      return absolute(map.resolve(address), base);
    } catch {
      return undefined;
    }
  };
}
