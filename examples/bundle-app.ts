import { fileURLToPath } from "node:url";
import { build } from "esbuild";

/** An App is one document, so its script and the styles that the script imports go inline. */
export async function bundleApp(entry: URL, title: string): Promise<string> {
  const { outputFiles } = await build({
    entryPoints: [fileURLToPath(entry)],
    bundle: true,
    minify: true,
    format: "esm",
    jsx: "automatic",
    jsxImportSource: "preact",
    outdir: "unwritten",
    write: false,
  });
  const output = (ending: string) => outputFiles.find(({ path }) => path.endsWith(ending))?.text ?? "";
  return `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${title}</title>
<style>${output(".css")}</style>
</head>
<body><script type="module">${output(".js")}</script></body>
</html>`;
}
