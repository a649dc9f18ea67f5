import { readFileSync } from "node:fs";
import Handlebars from "handlebars";
import { oncePerText } from "../collections.js";
import { packagePath } from "../package-root.js";

const layout = oncePerText((name) => {
  const text = readFileSync(packagePath("templates/layout", `${name}.hbs`), "utf8");
  return Handlebars.compile(text, { strict: true, noEscape: true, knownHelpersOnly: true });
});

/** Lays out `templates/layout/NAME.hbs`. Nothing is escaped: the view holds text that is already safe. */
export const render = (name: string, view: object): string => layout(name)(view);
