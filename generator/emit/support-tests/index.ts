import type { Model } from "../../model/model.js";
import type { Spec } from "../../spec/spec.js";
import { header, literal } from "../code-text.js";
import type { Files } from "../files.js";
import { namesOf } from "../host/stub-view.js";
import { render } from "../render.js";

function rowsOf(model: Model) {
  return model.extensions.flatMap((extension) => {
    const cells = Object.entries(extension.support ?? {}).map(([platform, cell]) => ({
      title: literal(`${platform}: ${cell}`),
      values: [extension.name, platform, cell === "supported" || cell === "partial"]
        .map((value) => literal(value))
        .join(", "),
    }));
    return cells.length > 0 ? [{ title: literal(extension.title), cells }] : [];
  });
}

/** A test for each cell of a spec's platform table. */
export function emitSupportTests(specs: readonly Spec[]): Files {
  const files: Files = new Map();
  for (const { model } of specs) {
    const rows = rowsOf(model);
    // vitest fails a file that has no test.
    if (rows.length === 0) continue;
    const view = { ...namesOf(model), header: header(model), rows };
    files.set(`sdk/test/${model.name}.support.test.ts`, render("support-tests", view));
  }
  return files;
}
