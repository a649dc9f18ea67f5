import { parse } from "es-module-lexer/js";
import type { Load } from "./load.js";

function importsIn(code: string) {
  try {
    return parse(code)[0];
  } catch {
    // Whether a script runs is for the browser to say.
    return [];
  }
}

/** The modules that an inline script imports by a literal name. */
export function scriptLoads(code: string): Load[] {
  return importsIn(code).flatMap(({ n: address, d: dynamicStart, at: attributes }): Load[] => {
    // JSON and CSS modules are not scripts to a CSP.
    if (address === undefined || attributes) return [];
    const isOptional = dynamicStart >= 0;
    return [
      { kind: "script", address, source: isOptional ? "import()" : "import", isImport: true, isOptional },
    ];
  });
}
