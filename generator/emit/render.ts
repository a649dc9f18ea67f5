import { readFileSync } from "node:fs";
import Handlebars from "handlebars";
import { packagePath } from "../package-root.js";

const compiled = new Map<string, Handlebars.TemplateDelegate>();

/** Lays out `templates/layout/NAME.hbs`. Nothing is escaped: the view holds text that is already safe. */
export function render(name: string, view: object): string {
  let template = compiled.get(name);
  if (!template) {
    const text = readFileSync(packagePath("templates/layout", `${name}.hbs`), "utf8");
    template = Handlebars.compile(text, { strict: true, noEscape: true, knownHelpersOnly: true });
    compiled.set(name, template);
  }
  return template(view);
}
