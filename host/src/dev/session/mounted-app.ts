import type { UiResource } from "../../core/ui-resource.js";
import type { View } from "../../core/view.js";
import { type AppFinding, byCause } from "../sandbox/findings.js";
import type { Frame } from "../sandbox/frame.js";
import type { Handshake } from "../sandbox/handshake.js";
import type { Journal } from "./journal.js";
import { noteOfFinding } from "./log-notes.js";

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
  #noted: { readonly handshake: Handshake; readonly silence: AppFinding } | undefined;

  constructor(frame: Frame) {
    this.view = frame.view;
    this.frame = frame;
    this.resource = frame.view.resource;
    this.#delivery = { result: this.view.result, time: Date.now(), loads: 1 };
  }

  get findings(): AppFinding[] {
    const { findings, loadedAt } = this.frame;
    const silence = loadedAt === this.#dismissedAt ? undefined : this.#overdue();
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

  /** Counts an overdue handshake as a problem, and takes that back if the App was only slow. */
  reviewHandshake(journal: Journal): void {
    const { handshake } = this.frame;
    const noted = this.#noted;
    if (noted?.handshake === handshake && noted.silence === handshake.silence) return;
    const noteOf = (silence: AppFinding) => noteOfFinding({ ...silence, subject: this.resource.uri });
    if (noted && noted.silence !== noted.handshake.silence) journal.withdraw(noteOf(noted.silence));
    const silence = this.#overdue();
    this.#noted = silence && { handshake, silence };
    if (silence) journal.add(noteOf(silence));
  }

  dismissFindings(): void {
    this.#dismissedAt = this.frame.loadedAt;
    this.frame.dismissFindings();
  }

  reload(resource = this.resource): void {
    this.resource = resource;
    this.generation++;
  }

  #overdue(): AppFinding | undefined {
    const { handshake, loadedAt } = this.frame;
    return loadedAt !== undefined && Date.now() - loadedAt > patienceMs ? handshake.silence : undefined;
  }
}
