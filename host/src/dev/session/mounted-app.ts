import type { UiResource } from "../../core/ui-resource.js";
import type { View } from "../../core/view.js";
import { type AppFinding, byCause } from "../sandbox/findings.js";
import type { Frame } from "../sandbox/frame.js";

/** How long an App has for its handshake before the page remarks on it. */
const patienceMs = 3000;
/** A first start this long after the call, as when the page is opened late, has an old result too. */
const freshMs = 30_000;

/** A view on the page, through every load of its frame. */
export class MountedApp {
  readonly view: View;
  readonly frame: Frame;
  /** The document that the frame loads next. */
  resource: UiResource;
  generation = 0;
  #delivery: { readonly result: unknown; readonly time: number; readonly loads: number };
  #dismissedAt: number | undefined;

  constructor(frame: Frame) {
    this.view = frame.view;
    this.frame = frame;
    this.resource = frame.view.resource;
    this.#delivery = { result: this.view.result, time: Date.now(), loads: 1 };
  }

  get findings(): AppFinding[] {
    const { findings, handshake, loadedAt } = this.frame;
    const isOverdue = loadedAt !== undefined && Date.now() - loadedAt > patienceMs;
    const silence = isOverdue && loadedAt !== this.#dismissedAt ? handshake.silence : undefined;
    return silence ? byCause([...findings, silence]) : findings;
  }

  /** When the result came, if the App has since started with it as though it were new. */
  get oldResultTime(): number | undefined {
    const { loads, loadedAt = 0 } = this.frame;
    const { result } = this.view;
    if (result !== this.#delivery.result)
      this.#delivery = { result, time: Date.now(), loads: Math.max(loads, 1) };
    const { time } = this.#delivery;
    return result && (loads > this.#delivery.loads || loadedAt - time > freshMs) ? time : undefined;
  }

  dismissFindings(): void {
    this.#dismissedAt = this.frame.loadedAt;
    this.frame.dismissFindings();
  }

  reload(resource = this.resource): void {
    this.resource = resource;
    this.generation++;
  }
}
