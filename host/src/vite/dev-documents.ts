import { mkdir, readFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import type { ViteDevServer } from "vite";
import writeFileAtomic from "write-file-atomic";
import { attributeOf, attributeText, editElements } from "./markup.js";

/** A host shows the document at an address of its own, so every address in it must name Vite's origin. */
function withFullAddresses(html: string, base: string, address: URL): string {
  // The base is random, so it stands only where Vite has put it, inline scripts and styles included.
  const rooted = html.replace(new RegExp(`(?<=["'(\\s,])${base}`, "g"), address.origin + base);
  return editElements(rooted, (element) =>
    ["src", "poster", ...(element.tagName === "link" ? ["href"] : [])].flatMap((name) => {
      const [value, place] = [attributeOf(element, name), element.sourceCodeLocation?.attrs?.[name]];
      if (!value || !place || URL.canParse(value) || value.startsWith("//")) return [];
      return [{ ...place, text: attributeText(name, new URL(value, address).href) }];
    }),
  );
}

/** Writes each App as a document that loads its code from Vite, under the name that a build gives it. */
export async function writeDevDocuments(
  vite: ViteDevServer,
  origin: string,
  apps: readonly string[],
  folder: string,
): Promise<void> {
  const { root, base } = vite.config;
  for (const app of apps) {
    const html = await vite.transformIndexHtml(
      join("/", app).replaceAll("\\", "/"),
      await readFile(join(root, app), "utf8"),
    );
    await mkdir(dirname(join(folder, app)), { recursive: true });
    await writeFileAtomic(join(folder, app), withFullAddresses(html, base, new URL(app, origin + base)), {
      fsync: false,
    });
  }
}
