import { parse, walk } from "css-tree";
import type { Load } from "./load.js";

/** At-rules whose addresses only name or test something. */
const inertRules = ["namespace", "supports", "document"];

/** What a style sheet, or with `declarationList` a `style` attribute, loads. */
export function cssLoads(css: string, context: "stylesheet" | "declarationList"): Load[] {
  const loads: Load[] = [];
  walk(parse(css, { context, parseCustomProperty: true, parseRulePrelude: false }), function (node) {
    if (node.type !== "Url" && node.type !== "String") return;
    const [address, rule] = [node.value, this.atrule?.name.toLowerCase() ?? ""];
    if (this.atrulePrelude && inertRules.includes(rule)) return;
    if (rule === "import") {
      if (this.atrulePrelude?.children.first === node)
        loads.push({ kind: "style", address, source: "@import" });
    } else if (node.type === "Url" || /image-set$/i.test(this.function?.name ?? "")) {
      // A fragment names an element of the document itself.
      if (address.startsWith("#")) return;
      const isFont = rule === "font-face";
      loads.push({ kind: isFont ? "font" : "image", address, source: isFont ? "@font-face" : "CSS" });
    }
  });
  return loads;
}
