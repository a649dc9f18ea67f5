import { posix } from "node:path";
import type { Support } from "../../model/facts.js";
import type { Extension, Model } from "../../model/model.js";
import { copyFolder } from "../../output/layout.js";
import type { Spec } from "../../spec/spec.js";
import { header, literal } from "../code-text.js";
import type { Files } from "../files.js";
import { namesOf } from "../host/stub-view.js";
import { render } from "../render.js";

const testFolder = "host/test";

/** What a host should show for a cell. It lacks just the gaps that are stated, whatever the asterisks say. */
function expectedOf({ gaps }: Model, { name }: Extension, platform: string, cell: Support): Support {
  if (cell === "unsupported" || cell === "planned") return "unsupported";
  const hasGap = gaps.some((gap) => gap.extension === name && gap.platforms.includes(platform));
  return hasGap ? "partial" : "supported";
}

function rowsOf(model: Model) {
  return model.extensions.flatMap((extension) => {
    const cells = Object.entries(extension.support ?? {}).map(([platform, cell]) => ({
      title: literal(`${platform}: ${cell}`),
      values: [extension.name, platform, expectedOf(model, extension, platform, cell)]
        .map((value) => literal(value))
        .join(", "),
    }));
    return cells.length > 0 ? [{ title: literal(extension.title), cells }] : [];
  });
}

/** A test for each cell of a spec's platform table. */
export function emitSupportTests(specs: readonly Spec[]): Files {
  const files: Files = new Map();
  for (const { model, config } of specs) {
    const rows = rowsOf(model);
    // vitest fails a file that has no test.
    if (rows.length === 0) continue;
    const probes = config.probes ? posix.relative(`/${testFolder}`, `/${copyFolder(config.probes)}`) : "";
    const view = { ...namesOf(model), header: header(model), probes, rows };
    files.set(`${testFolder}/${model.name}.support.test.ts`, render("support-tests", view));
  }
  return files;
}
