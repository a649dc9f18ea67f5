import type { Model } from "../../model/model.js";
import { storedModel } from "../../model/stored.js";
import type { Spec } from "../../spec/spec.js";
import { jsonText } from "../../spec/versioned-json.js";
import { behaviourExports } from "../behaviour-exports.js";
import { header } from "../code-text.js";
import type { Files } from "../files.js";
import { render } from "../render.js";
import { errorsModule } from "./errors.js";
import {
  constantsModule,
  limitsModule,
  rulesModule,
  supportModule,
  supportTypes,
  supportValues,
} from "./facts.js";
import { keysModule, operationsModule, resultTypesModule, slotsModule } from "./wire.js";

function entryModule(model: Model, specs: readonly Spec[]): string {
  // A type of the spec keeps its name, even one that we use too.
  const declared = new Set(model.types.map(({ name }) => name));
  const named = (values: string[], types: string[]) =>
    [...values, ...types.filter((name) => !declared.has(name)).map((name) => `type ${name}`)].join(", ");
  return render("spec-index", {
    header: header(model),
    support: named(supportValues, supportTypes),
    rules: named(["rules"], ["RuleName"]),
    behaviour: behaviourExports(specs, `sdk/${model.name}`),
  });
}

/** The model, its tables of slots, operations, support, rules and limits, and the spec's entry point. */
export function emitDescriptors(specs: readonly Spec[]): Files {
  const files: Files = new Map();
  for (const { model } of specs) {
    const modules = {
      index: entryModule(model, specs),
      slots: slotsModule(model),
      operations: operationsModule(model),
      "result-types": resultTypesModule(model),
      errors: errorsModule(model),
      keys: keysModule(model),
      support: supportModule(model),
      rules: rulesModule(model),
      limits: limitsModule(model),
      constants: constantsModule(model),
    };
    for (const [name, text] of Object.entries(modules)) files.set(`sdk/src/${model.name}/${name}.ts`, text);
    files.set(`sdk/models/${model.name}.json`, jsonText(storedModel(model)));
  }
  return files;
}
