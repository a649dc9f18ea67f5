import type { Model } from "../../model/model.js";
import { docComment, header, isReservedWord } from "../code-text.js";
import { render } from "../render.js";

export interface Export {
  doc?: readonly (string | false | undefined)[];
  /** What follows `export`. */
  code: string;
}

/** An operation may be called `delete`, which a module can export but no constant can be called. */
function exported(code: string): string {
  const [start = "", name = ""] = /^const (\w+)/.exec(code) ?? [];
  return isReservedWord(name)
    ? `const $${name}${code.slice(start.length)};\nexport { $${name} as ${name} };`
    : `export ${code};`;
}

export function exportsModule(model: Model, imports: readonly string[], exports: readonly Export[]): string {
  return render("descriptors", {
    header: header(model),
    imports: exports.length > 0 ? imports : [],
    declarations: exports.map(({ doc = [], code }) => ({ doc: docComment(doc), code: exported(code) })),
  });
}
