import { limits, type RuleName, slots } from "@extgen/sdk/openwork";
import { rawSlot, withSlot } from "@extgen/sdk/runtime";
import type { CallToolRequestParams } from "@modelcontextprotocol/client";
import type { Recorder } from "../core/recorder.js";

/** The sandbox proxy's record of the user's last click in one App. */
export class ClickGrant {
  readonly #recorder: Recorder;
  readonly #view: string;
  #clickedAt: number | undefined;

  constructor(recorder: Recorder, view: string) {
    this.#recorder = recorder;
    this.#view = view;
  }

  get isAvailable(): boolean {
    const age = this.#recorder.clock.now() - (this.#clickedAt ?? -Infinity);
    return age >= 0 && age <= limits.clickGrantMs;
  }

  click(): void {
    this.#clickedAt = this.#recorder.clock.now();
  }

  /** A click gives its App the focus, and counts only while that lasts. */
  blur(): void {
    this.#clickedAt = undefined;
  }

  /** Spends the click on this call, whatever the call is, and overwrites what the App claimed. */
  stamp(params: CallToolRequestParams): CallToolRequestParams {
    const granted = this.isAvailable;
    this.#clickedAt = undefined;
    if (rawSlot(slots.userInteraction, params) !== undefined) {
      this.#recorder.violation({
        rule: "no-self-authorization" satisfies RuleName,
        severity: "warning",
        party: "app",
        subject: params.name,
        message: `The App set ${slots.userInteraction.path.join(".")}, which the host overwrites.`,
        fix: "Leave it out, and make the call from a click handler.",
        view: this.#view,
      });
    }
    return withSlot(slots.userInteraction, params, granted);
  }
}
