import { existsSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { fileURLToPath } from "node:url";
import { Script } from "node:vm";

const bundleUrl = new URL("extgen.bundle.js", import.meta.url);

/**
 * Runs the bundled command from V8's code cache, which saves compiling it on every start. The
 * bundle's first line names its cache, since V8 itself tells two sources apart only by length.
 * Another version of V8 ignores the cache.
 */
export function launch(): { script: Script; cacheUrl: URL } {
  // Node 20 reads a file this large as text more slowly than it decodes the bytes.
  const source = readFileSync(bundleUrl).toString();
  const cacheUrl = new URL(source.slice("// ".length, source.indexOf("\n")), bundleUrl);
  const cachedData = existsSync(cacheUrl) ? readFileSync(cacheUrl) : undefined;
  const filename = fileURLToPath(bundleUrl);
  const script = new Script(source, { filename, cachedData });
  script.runInThisContext()(
    createRequire(bundleUrl),
    bundleUrl.href,
    filename,
    fileURLToPath(new URL(".", bundleUrl)),
  );
  return { script, cacheUrl };
}
