import { posix } from "node:path";
import type { EnvironmentOptions, Plugin, Rolldown } from "vite";
import { attributeOf, attributeText, type Element, editElements } from "./markup.js";

type Output = Rolldown.OutputAsset | Rolldown.OutputChunk;

const textOf = (file: Output): string =>
  file.type === "chunk" ? file.code : Buffer.from(file.source).toString();

/** The element with its file inside it, escaped so that no string in the file can end the element. */
function inlined(element: Element, file: Output): string {
  const kept = element.attrs.filter(({ name }) => !["src", "href", "rel", "crossorigin"].includes(name));
  const attributes = kept.map(({ name, value }) => ` ${attributeText(name, value)}`).join("");
  return element.tagName === "script"
    ? `<script${attributes}>${textOf(file).replace(/<(?=\/script|!--)/gi, "\\x3C")}</script>`
    : `<style${attributes}>${textOf(file).replace(/<\/(?=style)/gi, "<\\/")}</style>`;
}

function addressOf(element: Element): string | undefined {
  if (element.tagName === "script") return attributeOf(element, "src");
  const isStyle = element.tagName === "link" && attributeOf(element, "rel") === "stylesheet";
  return isStyle ? attributeOf(element, "href") : undefined;
}

/** Each App is a build of its own, since Apps can share no file. */
const environmentOf = (app: string, index: number): [string, EnvironmentOptions] => [
  index === 0 ? "client" : `app${index + 1}`,
  {
    consumer: "client",
    build: {
      ...(index > 0 && { emptyOutDir: false }),
      rolldownOptions: { input: app, output: { codeSplitting: false } },
    },
  },
];

export const singleDocumentPlugin = (apps: readonly string[]): Plugin => ({
  name: "extgen:single-document",
  apply: "build",
  enforce: "post",
  config: () => ({
    base: "/",
    // A host serves the document alone, so a file beside it could never be loaded.
    publicDir: false,
    builder: {},
    build: { assetsInlineLimit: () => true, cssCodeSplit: false, modulePreload: false },
    environments: Object.fromEntries(apps.map(environmentOf)),
  }),
  generateBundle: {
    order: "post",
    handler(_options, bundle) {
      const document = Object.values(bundle).find(({ fileName }) => fileName.endsWith(".html"));
      if (document?.type !== "asset") return;
      document.source = editElements(textOf(document), (element) => {
        const address = addressOf(element);
        const file = address?.startsWith("/") ? bundle[decodeURI(address.slice(1))] : undefined;
        if (!file || !element.sourceCodeLocation) return [];
        const edit = { ...element.sourceCodeLocation, text: inlined(element, file) };
        delete bundle[file.fileName];
        return [edit];
      });
      const others = Object.keys(bundle).filter((name) => ![".html", ".map"].includes(posix.extname(name)));
      if (others.length > 0) {
        this.error(
          `An App is one document, but ${document.fileName} also needs ${others.join(", ")}. Import each with ?inline, or a worker with ?worker&inline.`,
        );
      }
    },
  },
});
