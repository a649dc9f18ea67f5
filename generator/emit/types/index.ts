import { distinct, groupBy } from "../../collections.js";
import type { Model } from "../../model/model.js";
import { directReferences } from "../../schema/walk.js";
import type { Spec } from "../../spec/spec.js";
import { docComment, extensionFile, header } from "../code-text.js";
import type { Files } from "../files.js";
import { render } from "../render.js";
import { docOf } from "./docs.js";
import { placementsOf } from "./placement.js";
import { typeTexts } from "./type-texts.js";

function importList(names: readonly string[]): string {
  const line = names.toSorted().join(", ");
  return line.length <= 60 ? `{ ${line} }` : `{\n  ${line.replaceAll(", ", ",\n  ")},\n}`;
}

/**
 * Each type is an alias. An interface would not be assignable to `Record<string, unknown>`, which
 * is what the official SDK asks for as params, structured content and `_meta`.
 */
async function typeFiles(model: Model): Promise<Files> {
  const definitions = new Map(model.types.map(({ name, schema }) => [name, schema]));
  const texts = await typeTexts(model, definitions);
  const placementOf = placementsOf(model);
  const types = model.types.map((type, index) => ({
    name: type.name,
    file: extensionFile(type.extension),
    doc: docComment(docOf(type.schema, definitions, placementOf(type))),
    text: texts[index],
    needs: directReferences(type.schema),
  }));
  const fileOf = new Map(types.map(({ name, file }) => [name, file]));
  const byFile = groupBy(types, ({ file }) => file);

  const folder = `sdk/src/${model.name}/types`;
  const files: Files = new Map();
  for (const [file, declarations] of byFile) {
    const needed = groupBy(
      distinct(declarations.flatMap(({ needs }) => needs)),
      (name) => fileOf.get(name) ?? file,
    );
    needed.delete(file);
    const imports = [...needed.keys()]
      .sort()
      .map((from) => ({ from, names: importList(needed.get(from) ?? []) }));
    files.set(`${folder}/${file}.ts`, render("types", { header: header(model), imports, declarations }));
  }
  const modules = [...byFile.keys()].sort();
  return files.set(`${folder}/index.ts`, render("types-index", { header: header(model), modules }));
}

export async function emitTypes(specs: readonly Spec[]): Promise<Files> {
  const perSpec = await Promise.all(specs.map(({ model }) => typeFiles(model)));
  return new Map(perSpec.flatMap((files) => [...files]));
}
