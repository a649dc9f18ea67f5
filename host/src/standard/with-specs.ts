import type { HostSpec, Params, SpecTypes } from "@extgen/sdk/internal";
import type { StandardHost } from "./standard-host.js";
import type { StandardView } from "./standard-view.js";

/** One part of the types of each spec in a union, all at once. */
type AllOf<Spec extends HostSpec, Part extends keyof SpecTypes> = (
  Spec extends HostSpec<infer Types>
    ? (part: Types[Part]) => void
    : never
) extends (all: infer All) => void
  ? All
  : never;

/** `Options`, with the handlers of these specs if there are any. */
export type WithHandlers<Options, Spec extends HostSpec> = [Spec] extends [never]
  ? Options
  : Omit<Options, "handlers"> & { handlers?: AllOf<Spec, "handlers"> };

type ViewWithSpecs<Spec extends HostSpec> = StandardView & {
  readonly send: AllOf<Spec, "senders">;
  readonly set: AllOf<Spec, "setters">;
};

/** The standard host, with the senders and setters of its specs. */
export type HostWithSpecs<Spec extends HostSpec> = {
  readonly send: AllOf<Spec, "senders">;
  launch(tool: string, args?: Params): Promise<ViewWithSpecs<Spec>>;
  mount(tool: string): Promise<ViewWithSpecs<Spec>>;
} & StandardHost;
