import { readdirSync, readFileSync } from "node:fs";
import { basename } from "node:path";
import Handlebars from "handlebars";
import { oncePerText } from "../collections.js";
import { packagePath } from "../package-root.js";

const options = { strict: true, noEscape: true, knownHelpersOnly: true };

const textOf = (name: string): string => readFileSync(packagePath("templates/layout", `${name}.hbs`), "utf8");

/** Every layout precompiled, as the code of one object. */
export function precompiledLayouts(): string {
  const names = readdirSync(packagePath("templates/layout"))
    .filter((file) => file.endsWith(".hbs"))
    .map((file) => basename(file, ".hbs"));
  const members = names.map((name) => {
    // The library's types call this a specification, but it is the text of one.
    const code = Handlebars.precompile(textOf(name), options) as string;
    return `${JSON.stringify(name)}: ${code}`;
  });
  return `{${members.join(",")}}`;
}

/** The build sets this to `precompiledLayouts()`, which spares the command compiling them on every start. */
declare const BUILT_LAYOUTS: Record<string, TemplateSpecification> | undefined;

const layout = oncePerText((name) => {
  const built = typeof BUILT_LAYOUTS === "undefined" ? undefined : BUILT_LAYOUTS[name];
  return built ? Handlebars.template(built) : Handlebars.compile(textOf(name), options);
});

/** Lays out `templates/layout/NAME.hbs`. Nothing is escaped: the view holds text that is already safe. */
export const render = (name: string, view: object): string => layout(name)(view);
