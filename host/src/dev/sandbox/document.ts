import type { FrameFeatures } from "../protocol/frame.js";

function hasDoctype(html: string): boolean {
  const ignored = /\s+|<!--.*?-->/sy;
  let start = 0;
  while (ignored.test(html)) start = ignored.lastIndex;
  return html.slice(start, start + 9).toLowerCase() === "<!doctype";
}

/**
 * What goes before an App's document: the frame script, in the rendering mode that the App would have
 * alone. It is one line, so that the App's own keep their numbers.
 */
export function preludeFor(html: string, script: string, features: FrameFeatures): string {
  const doctype = hasDoctype(html) ? "<!doctype html>" : "";
  const data = encodeURIComponent(JSON.stringify(features));
  // Strict mode keeps an App from reaching into the frame script through `caller`.
  return `${doctype}<script data-features="${data}">"use strict";${script.trim()}</script>`;
}
