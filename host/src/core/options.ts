import { allSpecs, type McpAppsHandlers } from "@extgen/sdk/host";
import { assertChoices, HostError, type HostSpec, describeIssues, keyOf } from "@extgen/sdk/internal";
import { checkMcpUiHostContext } from "@extgen/sdk/mcp-apps";
import { longestTimer } from "./deadlines.js";
import { coreCapabilities, type HostOptions, type Profile } from "./profile.js";
import { type Protocol, protocols } from "./server-session.js";
import { assertSpecs } from "./specs.js";

const capabilitiesOf = (specs: readonly HostSpec[]): string[] => [
  ...new Set([
    ...coreCapabilities,
    ...specs.flatMap(({ advertises }) => advertises.map(({ slot }) => keyOf(slot))),
  ]),
];

/** Every name that `disable` takes. One that a profile doesn't have is off already. */
export const capabilityNames: readonly string[] = capabilitiesOf(allSpecs);

/** The options that every profile takes. */
export const commonOptionNames = Object.keys({
  server: true,
  protocol: true,
  authInfo: true,
  clock: true,
  ids: true,
  disable: true,
  handlers: true,
  hostContext: true,
  hostVersion: true,
  timeout: true,
  logSize: true,
} satisfies Record<keyof HostOptions, true>);

/** An App drops a change that is invalid in silence, and fails its handshake on such a context. */
export function assertContext(context: unknown): void {
  const issues = checkMcpUiHostContext(context);
  if (issues.length > 0)
    throw new HostError("invalid-options", `Invalid host context: ${describeIssues(issues)}`);
}

/** The `protocol` option, narrowed to what the profile speaks. */
export function protocolOf({ eras, title }: Profile, { protocol = "auto" }: HostOptions): Protocol {
  if (protocol === "auto") return eras.length === 1 && eras[0] ? eras[0] : protocol;
  if (eras.includes(protocol)) return protocol;
  throw new HostError(
    "invalid-options",
    `${title} doesn't speak the ${protocol} protocol. Leave \`protocol\` out.`,
  );
}

/** The official bridge answers these itself. */
const handshake: string[] = ["initialize", "initialized"] satisfies (keyof McpAppsHandlers)[];

/** A typo must not give a host that quietly behaves otherwise. */
export function assertOptions(
  options: HostOptions & { specs?: readonly HostSpec[] },
  profile: Profile,
): void {
  const {
    specs: loaded = [],
    disable = [],
    protocol = "auto",
    handlers = {},
    hostContext,
    clock = Date,
    timeout = 1,
    logSize = 0,
  } = options;
  // A profile that ignores `specs` still knows their names, so that one set of options serves them all.
  assertSpecs(loaded);
  const specs = [...allSpecs, ...profile.specs, ...loaded];
  if (!Array.isArray(disable)) throw new HostError("invalid-options", "`disable` must be a list.");
  assertChoices("capability", disable, capabilitiesOf(specs));
  const handlerNames = specs
    .flatMap(({ receives }) => Object.keys(receives))
    .filter((name) => !handshake.includes(name));
  assertChoices("handler", Object.keys(handlers), [...new Set(handlerNames)]);
  assertChoices("protocol", [protocol], protocols);
  if (hostContext) assertContext(hostContext);
  if (typeof (options.hostVersion ?? "") !== "string")
    throw new HostError("invalid-options", "`hostVersion` must be a string.");
  if (options.authInfo && typeof options.server !== "function") {
    throw new HostError(
      "invalid-options",
      "`authInfo` is for an in-process server. Over HTTP, pass `headers`.",
    );
  }
  if (typeof clock.now !== "function") {
    throw new HostError("invalid-options", "`clock` must have `now()`, as the result of `fakeClock()` does.");
  }
  if (!(timeout > 0 && timeout <= longestTimer)) {
    throw new HostError(
      "invalid-options",
      `\`timeout\` must be from 1 to ${longestTimer} ms, not ${timeout}.`,
    );
  }
  if (!Number.isInteger(logSize) || logSize < 0) {
    throw new HostError("invalid-options", `\`logSize\` must be a whole number, not ${logSize}.`);
  }
}
