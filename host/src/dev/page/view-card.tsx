import type { PageState, ShownView } from "../protocol/state.js";
import { AppFrame } from "./parts/app-frame.js";
import { IconButton } from "./parts/icon.js";
import { act } from "./socket.js";

const leaseBadges = { live: "live", expired: "lease expired", released: "lease released", none: "read-only" };

function OpenWorkControls({
  view: { id: view, lease = "none", refreshes },
  isTile,
  onGone,
}: {
  view: ShownView;
  isTile: boolean;
  onGone: () => void;
}) {
  const button = (label: string, name: "refreshTile" | "runTile" | "restoreView", tooltip: string) => (
    <button type="button" class="button quiet" title={tooltip} onClick={() => act(name, { view }, onGone)}>
      {label}
    </button>
  );
  return (
    <>
      <span class={lease === "live" ? "badge good" : "badge"}>{leaseBadges[lease]}</span>
      {refreshes && button("Refresh", "refreshTile", "Refresh in place, as the dashboard does by itself")}
      {isTile && button("Run", "runTile", "Launch again, with a new lease")}
      {lease !== "none" &&
        button(isTile ? "Cache" : "Archive", "restoreView", "Show its saved, read-only form")}
    </>
  );
}

interface Props {
  view: ShownView;
  host: PageState["host"];
  hidden: boolean;
  /** Called after an action that may have removed the card, and with it the focus. */
  onGone: () => void;
}

export function ViewCard({ view, host, hidden, onGone }: Props) {
  const mode = view.displayMode === "fullscreen" ? "inline" : "fullscreen";
  const subtitle = view.deepLink ?? view.tool;
  return (
    <article
      class="card view"
      aria-label={view.title}
      data-border={view.border}
      data-state={view.state}
      hidden={hidden}
    >
      <header>
        <h2 class="clip">{view.title}</h2>
        {subtitle !== view.title && <code class="clip hint">{subtitle}</code>}
        <span class="spacer" />
        {host.family === "openwork" && (
          <OpenWorkControls view={view} isTile={host.surface.tile} onGone={onGone} />
        )}
        {view.displayModes.includes(mode) && (
          <IconButton
            icon={mode === "inline" ? "collapse" : "expand"}
            label={`Show ${mode}`}
            onClick={() => act("setDisplayMode", { view: view.id, mode })}
          />
        )}
        <IconButton
          icon="close"
          label={`Close ${view.title}`}
          onClick={() => act("closeView", { view: view.id }, onGone)}
        />
      </header>
      <AppFrame view={view} />
    </article>
  );
}
