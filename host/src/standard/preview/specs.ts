import {
  HostError,
  type HostSpec,
  isRecord,
  keyOf,
  type Operation,
  type Params,
  rawSlot,
  type Slot,
  valueAt,
} from "@extgen/sdk/internal";
import type { PreviewPage } from "../../dev/family.js";
import type { Command, Section } from "../../dev/panels.js";
import { readSchema } from "../../dev/protocol/schema-fields.js";
import { standardProfile } from "../profile.js";
import type { StandardHost } from "../standard-host.js";
import type { StandardView } from "../standard-view.js";
import { viewInSight } from "./app-tools.js";

/** A spec that was imported, and not loaded from its folder, has no schemas. Its values are written as JSON. */
const schemaOf = (spec: HostSpec, name: string): Params | undefined => {
  const schema = valueAt(spec, ["schemas", name]);
  return isRecord(schema) ? schema : undefined;
};

const anyObject = { type: "object", additionalProperties: { description: "Any value" } };

/** A spec's senders and setters are on the host by name, beyond what its type says. */
async function invoke(table: object, name: string, value: unknown): Promise<unknown> {
  const method: (value: unknown) => unknown = Reflect.get(table, name);
  return method(value);
}

function requireView(host: StandardHost, page: PreviewPage): StandardView {
  const view = viewInSight(host, page);
  if (view) return view;
  throw new HostError("no-app", "This goes to an App. Call a tool that has one first.");
}

function sender(
  host: StandardHost,
  page: PreviewPage,
  name: string,
  operation: Operation,
  schema?: Params,
): Command {
  const { kind, method, toolField, receiver } = operation;
  const isForServer = receiver === "server" || kind === "tool";
  const title = kind === "tool" ? (toolField ?? name) : method;
  async function toApp(params: Params): Promise<string> {
    const result = await invoke(requireView(host, page).send, name, params);
    return kind === "notification" ? `Sent ${title}.` : `${title} returned ${JSON.stringify(result)}`;
  }
  return {
    label: `Send ${title}`,
    tooltip: `Goes to the ${isForServer ? "server" : "App"}.`,
    icon: "send",
    verb: "Send",
    input: schema ?? anyObject,
    run: isForServer ? (params) => page.showResult(title, () => invoke(host.send, name, params)) : toApp,
  };
}

/** The fields of a sheet are those of an object, so any other value is the one field `value`. */
function wrapped({ $defs, ...schema }: Params = {}): Params {
  return { type: "object", properties: { value: schema }, required: ["value"], $defs };
}

function setter(host: StandardHost, page: PreviewPage, name: string, slot: Slot, schema?: Params): Command {
  const isObject =
    schema !== undefined && readSchema(schema).variants.some(({ fields }) => fields.length > 0);
  const view = viewInSight(host, page);
  const current = view && rawSlot(slot, view.context);
  const initial = isObject || current === undefined ? current : { value: current };
  return {
    label: `Set ${keyOf(slot)}`,
    tooltip: "Changes the host context of the App.",
    icon: "settings",
    verb: "Set",
    input: isObject ? schema : wrapped(schema),
    initial: isRecord(initial) ? initial : undefined,
    run: async (args) => {
      await invoke(requireView(host, page).set, name, isObject ? args : args.value);
    },
  };
}

/** For each spec of the host, what a host of it would send or set. */
export const specSections = (host: StandardHost, page: PreviewPage): Section[] =>
  host.specs
    .filter((spec) => !standardProfile.specs.includes(spec))
    .map((spec) => {
      const rows = [
        ...Object.entries(spec.sends).map(([name, operation]) =>
          sender(host, page, name, operation, schemaOf(spec, name)),
        ),
        ...Object.entries(spec.sets).map(([name, slot]) =>
          setter(host, page, name, slot, schemaOf(spec, name)),
        ),
      ];
      const hint = rows.length === 0 ? "A host of this spec sends nothing." : undefined;
      return { title: `Spec: ${spec.name}`, isBelowTools: true, rows, hint };
    });
