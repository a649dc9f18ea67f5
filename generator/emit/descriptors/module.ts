import type { Model } from "../../model/model.js";
import { docComment, header } from "../code-text.js";
import { render } from "../render.js";

export interface Export {
  doc?: readonly (string | false | undefined)[];
  /** What follows `export`. */
  code: string;
}

export function exportsModule(model: Model, imports: readonly string[], exports: readonly Export[]): string {
  return render("descriptors", {
    header: header(model),
    imports: exports.length > 0 ? imports : [],
    declarations: exports.map(({ doc = [], code }) => ({ doc: docComment(doc), code })),
  });
}
