import { allSpecs, type Handlers, mcpAppsSpec, type Senders, type Setters } from "@extgen/sdk/host";
import {
  advertise,
  type CommonRule,
  type Counterpart,
  dispatch,
  type Gate,
  handlerIn,
  type Handler,
  HostError,
  type Incoming,
  type Issue,
  type Peers,
  type Route,
  rawSlot,
  routesOf,
  sendersOf,
  settersOf,
  withSlot,
  unadvertised,
  unsupported,
} from "@extgen/sdk/internal";
import { constants, slots } from "@extgen/sdk/mcp-apps";
import type { ClientCapabilities, Implementation } from "@modelcontextprotocol/client";
import type { McpUiHostContext } from "@modelcontextprotocol/ext-apps/app-bridge";
import { advanceable, type FakeClock } from "./clock.js";
import { countingIds, type Ids } from "./ids.js";
import { assertOptions, protocolOf } from "./options.js";
import type { HandlerContext, HostOptions, Profile, RawHandlers } from "./profile.js";
import { RecordedError, Recorder } from "./recorder.js";
import { ServerLink, type ServerMessage } from "./server-link.js";
import type { View } from "./view.js";

/** How a profile answers one connection. */
export interface Answers {
  readonly raw: RawHandlers;
  readonly handlers: Handlers<HandlerContext>;
}

const standardRoutes = { app: routesOf(mcpAppsSpec, "app"), server: routesOf(mcpAppsSpec, "server") };

function routeIn(routes: ReadonlyMap<string, Route>, { kind, method }: Incoming): Route | undefined {
  const route = routes.get(method);
  return route?.operation.kind === kind ? route : undefined;
}

const clientCapabilityOf = new Map<string, keyof ClientCapabilities>([
  ["elicitation/create", "elicitation"],
  ["sampling/createMessage", "sampling"],
  ["roots/list", "roots"],
]);

/** What a host and its views share. Profiles use it; tests don't see it. */
export class HostCore {
  readonly profile: Profile;
  readonly options: HostOptions;
  readonly hostInfo: Implementation;
  readonly timeout: number;
  readonly clock: FakeClock;
  readonly nextId: Ids;
  readonly recorder: Recorder;
  readonly server: ServerLink;
  readonly clientCapabilities: ClientCapabilities;
  /** The views that are not closed, by id. */
  readonly views = new Map<string, View>();
  /** What the test added to every view's host context. */
  context: McpUiHostContext;
  closed = false;
  readonly #routes: Record<Counterpart, ReadonlyMap<string, Route>>;

  constructor(profile: Profile, options: HostOptions, serverAnswers: () => Answers) {
    assertOptions(options, profile);
    this.profile = profile;
    this.options = options;
    this.hostInfo = { ...profile.hostInfo, version: options.hostVersion ?? profile.hostInfo.version };
    this.timeout = options.timeout ?? 30_000;
    this.clock = advanceable(options.clock ?? Date);
    this.nextId = options.ids ?? countingIds();
    this.recorder = new Recorder(this.clock, options.logSize ?? 1000, this.timeout);
    this.context = { ...options.hostContext };
    const routes = (from: Counterpart) => new Map(profile.specs.flatMap((spec) => [...routesOf(spec, from)]));
    this.#routes = { app: routes("app"), server: routes("server") };
    const withApps = withSlot(slots.uiCapability, profile.clientCapabilities ?? {}, {
      mimeTypes: [constants.mimeType],
    });
    this.clientCapabilities = this.advertise("server", withApps);
    this.server = new ServerLink({
      source: options.server,
      protocol: protocolOf(profile, options),
      eras: profile.eras,
      authInfo: options.authInfo,
      sseFallback: profile.sseFallback ?? [],
      resultTypes: profile.specs
        .flatMap(({ resultTypes }) => resultTypes)
        .filter(
          ({ capability }) => !capability || rawSlot(capability, this.clientCapabilities) !== undefined,
        ),
      emptyCursorEnds: profile.emptyCursorEnds ?? false,
      clientInfo: this.hostInfo,
      capabilities: this.clientCapabilities,
      connectTimeout: options.timeout ?? 10_000,
      timeout: this.timeout,
      recorder: this.recorder,
      frame: profile.frame,
      onListChanged: (list) => {
        for (const view of this.views.values()) view.tellListChanged(list);
      },
      receiver: (message) => this.#fromServer(message, serverAnswers()),
    });
  }

  /** `base` and the spec's capabilities for this platform, less those that are switched off. */
  advertise<Capabilities extends object>(audience: Counterpart, base: Capabilities): Capabilities {
    const { specs, platform } = this.profile;
    const advertises = specs.flatMap((spec) => spec.advertises);
    return advertise({ advertises }, audience, base, { platform, disable: this.options.disable });
  }

  /** Tells subscribers that the state of the host, or of one view, is different. */
  changed(view?: string): void {
    this.recorder.emit({ type: "change", view });
  }

  /** Runs an action of the user's, and records what the server made it fail with. */
  async recorded<T>(action: string, run: () => Promise<T>, view?: string): Promise<T> {
    try {
      return await run();
    } catch (error) {
      this.recorder.refused(error, "server", action, view);
      throw error;
    }
  }

  sendersOf(view: View | undefined): Senders {
    return sendersOf([...allSpecs, ...this.profile.specs], this.#peersOf(view)) as object as Senders;
  }

  settersOf(view: View): Setters {
    return settersOf([...allSpecs, ...this.profile.specs], view) as object as Setters;
  }

  #peersOf(view: View | undefined): Peers {
    return (party) => {
      if (party === "server") return this.server.peer();
      if (view) return view.appPeer();
      throw new HostError("no-app", "This goes to an App: send it with `view.send`.");
    };
  }

  /** The test's handler comes first, then the profile's raw one, then its typed one. */
  answer(message: Incoming, context: HandlerContext, answers: Answers, capabilities: object): unknown {
    const { kind, method, params } = message;
    const { raw, handlers } = answers;
    const own = routeIn(this.#routes[context.from], message);
    const standard = routeIn(standardRoutes[context.from], message);
    const route = own ?? standard;
    const rawHandler = Object.hasOwn(raw, method) ? raw[method] : undefined;
    const overrideOf = ({ name }: Route) => handlerIn<HandlerContext>(this.options.handlers, name);
    if (rawHandler && !(route && (route.extendedBy || overrideOf(route)))) return rawHandler(params, context);
    if (!route) {
      if (kind === "notification") return undefined;
      throw unsupported(`This host does not support ${method}.`);
    }
    const handlerOf = (of: Route) =>
      overrideOf(of) ?? rawHandler ?? handlerIn<HandlerContext>(handlers, of.name);
    // A spec that extends a method of MCP Apps checks the message, and leaves the behaviour as it is.
    const asStandard: Handler<HandlerContext> | undefined =
      own &&
      standard &&
      ((valid) => this.#dispatch(standard, valid, context, handlerOf(standard), capabilities));
    return this.#dispatch(route, params, context, handlerOf(route) ?? asStandard, capabilities);
  }

  #dispatch(
    route: Route,
    params: unknown,
    context: HandlerContext,
    handler: Handler<HandlerContext> | undefined,
    capabilities: object,
  ) {
    const protocolVersion = context.from === "server" ? this.server.protocolVersion : undefined;
    const gate: Gate = { platform: this.profile.platform, capabilities, protocolVersion };
    const onSkipped = (issue: Issue) =>
      this.recorder.violation({
        rule: this.profile.ruleOfSkipped?.(issue) ?? ("valid-payload" satisfies CommonRule),
        severity: "warning",
        party: context.from,
        subject: route.operation.method,
        message: issue.message,
        view: context.view?.id,
      });
    return dispatch(route, params, context, { gate, handler, peers: this.#peersOf(context.view), onSkipped });
  }

  async #fromServer(message: ServerMessage, answers: Answers): Promise<unknown> {
    const { method, signal, embedded } = message;
    const view = message.view === undefined ? undefined : this.views.get(message.view);
    try {
      const needed = clientCapabilityOf.get(method);
      if (needed && !this.clientCapabilities[needed])
        throw unadvertised(method, `client capability ${needed}`);
      return await this.answer(
        message,
        { from: "server", signal, view, embedded },
        answers,
        this.clientCapabilities,
      );
    } catch (error) {
      this.recorder.refused(error, "server", method, view?.id);
      // An embedded request's error travels on to whoever made the call, who broke no rule.
      throw embedded && error instanceof HostError
        ? new RecordedError("input-refused", error.message, error)
        : error;
    }
  }
}
