import type { FrameFeatures } from "../protocol/frame.js";

export const pageDocument = `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>extgen preview</title>
<link rel="icon" href="data:,">
<link rel="stylesheet" href="page.css">
<script defer src="page.js"></script>
`;

function hasDoctype(html: string): boolean {
  const ignored = /\s+|<!--.*?-->/sy;
  let start = 0;
  while (ignored.test(html)) start = ignored.lastIndex;
  return html.slice(start, start + 9).toLowerCase() === "<!doctype";
}

/** The App's document with the frame script before all of it, in the rendering mode that it would have alone. */
export function frameDocument(html: string, script: string, features: FrameFeatures): string {
  const own = html.replace(/^\uFEFF/, "");
  const doctype = hasDoctype(own) ? "<!doctype html>" : "";
  const data = encodeURIComponent(JSON.stringify(features));
  return `${doctype}<script data-features="${data}">${script}</script>${own}`;
}
