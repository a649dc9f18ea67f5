import type { Tool } from "@modelcontextprotocol/client";
import type { ProfileName } from "../core/registry.js";
import type { ServerInfo } from "../core/server-link.js";
import type { Call } from "./caller.js";
import type { Scan } from "./document/scan.js";
import type { CheckOptions } from "./options.js";
import type { Catalogue, Survey } from "./survey.js";
import type { Verdicts } from "./verdicts.js";

/** What one connection saw, and the profiles that would all see the same. */
export interface Visit {
  readonly hosts: readonly ProfileName[];
  readonly survey: Survey;
}

/** The server's handshake in each era that it has. */
export type Eras = Partial<Record<ServerInfo["era"], ServerInfo>>;

/** All that a check has seen. */
export interface Visits {
  readonly hosts: readonly ProfileName[];
  readonly visits: readonly Visit[];
  readonly eras: Eras;
}

/** A family's part in `check`. The protocol, and each App's loads under its frame's policy, are judged for it. */
export interface FamilyCheck {
  /** Records what its hosts make of the server. `hostTools` are those of every family. */
  judge(
    verdicts: Verdicts,
    hosts: readonly ProfileName[],
    survey: Survey,
    hostTools: ReadonlySet<Tool>,
  ): void;
  /** The tools that its hosts use themselves, which neither the model nor an App need reach. */
  hostTools?(catalogue: Catalogue): Tool[];
  /** The calls that its hosts make with no model. Only read-only tools run. Defaults to those that open an App. */
  calls?(catalogue: Catalogue): Call[];
  /** Whether its next profile might see something else, and so needs a connection of its own. */
  differs?(survey: Survey): boolean;
  /** Why an App that fails to render here may work on the real host. */
  notSimulated?(scan: Scan): string | undefined;
  /**
   * For the family's extensions, which other hosts lack. It runs before any check, even one without the
   * family's hosts, and may refuse the options. The function that it gives runs after the last visit.
   */
  prepare?(options: CheckOptions): Promise<(verdicts: Verdicts, seen: Visits) => void>;
}
