import type { Model } from "../../model/model.js";
import { goesToServer } from "../../model/sides.js";
import type { Spec } from "../../spec/spec.js";
import { generatedMark, literal, specIdentifier } from "../code-text.js";
import { sampleMessage } from "../fixtures/samples.js";
import { render } from "../render.js";
import { validatorNames } from "../validators/names.js";
import { entryPointsFor, peerVersions } from "./entry-points.js";
import type { PackageIdentity } from "./identity.js";

/** A request that a client sends, with values that both sides accept. */
function callExample(model: Model) {
  for (const operation of model.operations) {
    if (operation.kind !== "request" || !goesToServer(operation)) continue;
    const [params, result] = [sampleMessage(model, operation.params), sampleMessage(model, operation.result)];
    if (!params || !result) continue;
    return {
      spec: specIdentifier(model),
      name: operation.name,
      params: literal(params),
      result: literal(result),
    };
  }
  return undefined;
}

function checkExample(model: Model) {
  const type = model.types.find(({ origin }) => origin !== "core");
  return type && { spec: model.name, type: type.name, ...validatorNames(model, type.name) };
}

export function readme(specs: readonly Spec[], { name, version }: PackageIdentity): string {
  const models = specs.map(({ model }) => model);
  const entryPoints = entryPointsFor(specs).filter(({ gives }) => gives);
  return render("sdk-readme", {
    mark: generatedMark,
    package: name,
    tarball: `${name.replace("@", "").replace("/", "-")}-${version}.tgz`,
    // As `2.6`, which needs no quotes in any shell.
    serverVersion: peerVersions["@modelcontextprotocol/server"]?.replace(/^~|\.\d+$/g, ""),
    names: models.map((model) => model.name),
    call: models.map(callExample).find(Boolean) ?? false,
    check: models.map(checkExample).find(Boolean) ?? false,
    apps: entryPoints.some(({ forApps }) => forApps),
    entryPoints: entryPoints.map(({ subpath, gives, needs = [] }) => ({
      subpath,
      gives,
      needs: needs.map((peer) => `\`${peer}\``).join(" and ") || "Nothing",
    })),
  });
}
