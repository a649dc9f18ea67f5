import { limits, type RuleName, slots } from "@extgen/sdk/openwork";
import { rawSlot, valueAt } from "@extgen/sdk/internal";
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

  /** Whether this `tools/call` is approved. It spends the click whatever its params are, and they have no say. */
  spendOn(params: unknown): boolean {
    const granted = this.isAvailable;
    this.#clickedAt = undefined;
    if (rawSlot(slots.userInteraction, params) !== undefined) {
      const name = valueAt(params, ["name"]);
      this.#recorder.violation({
        rule: "no-self-authorization" satisfies RuleName,
        severity: "warning",
        party: "app",
        subject: typeof name === "string" ? name : "tools/call",
        message: `The App set ${slots.userInteraction.path.join(".")}, which the host overwrites.`,
        fix: "Leave it out, and make the call from a click handler.",
        view: this.#view,
      });
    }
    return granted;
  }
}
