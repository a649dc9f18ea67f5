import { useState } from "preact/hooks";
import type { PageState } from "../protocol/state.js";
import { Log } from "./log.js";
import { Icon, IconButton } from "./parts/icon.js";
import { StableList } from "./parts/stable-list.js";
import { sheetsOf } from "./sheets.js";
import { Sidebar } from "./sidebar.js";
import { act } from "./socket.js";
import { Stage } from "./stage.js";
import { connection, notice, state } from "./store.js";
import { TopBar } from "./top-bar.js";

function Ended() {
  const isTakenOver = connection.value === "taken-over";
  return (
    <main class="empty" role="alert">
      <h1>{isTakenOver ? "The preview is open in another tab" : "The preview has stopped"}</h1>
      {isTakenOver ? (
        <button type="button" class="button primary" onClick={() => location.reload()}>
          Use it here
        </button>
      ) : (
        <p>Start it again, and open the new address that it prints.</p>
      )}
    </main>
  );
}

const Unreachable = ({ page: { failure, profile, actions } }: { page: PageState }) => (
  <main class="empty" aria-live="polite">
    <h2>{failure === null ? "Connecting to the server…" : "The server can't be used"}</h2>
    {failure !== null && (
      <>
        <pre tabIndex={0}>{failure}</pre>
        <button type="button" class="button primary" onClick={() => act(actions.restart, { profile })}>
          Try again
        </button>
      </>
    )}
  </main>
);

const Banners = ({ page: { server, failure, usesReferenceCsp, actions } }: { page: PageState }) => (
  <div>
    {server && failure !== null && (
      <div class="banner" role="alert">
        <Icon name="warning" />
        <p class="spacer">{failure}</p>
        <button type="button" class="button" onClick={() => act(actions.reconnect, undefined)}>
          Reconnect
        </button>
      </div>
    )}
    {usesReferenceCsp && (
      <div class="banner" data-severity="warning" role="status">
        <Icon name="warning" />
        <p class="spacer">Apps run under the reference host's CSP, which allows more than this host does.</p>
        <button type="button" class="button" onClick={() => act(actions.useReferenceCsp, { isOn: false })}>
          Use this host's CSP
        </button>
      </div>
    )}
  </div>
);

function SimulatedHost({ page }: { page: PageState }) {
  if (!page.server) return <Unreachable page={page} />;
  const sheets = sheetsOf(page);
  const scrims = sheets.map((sheet, index) => (
    <div key={sheet.key} class="scrim" inert={index < sheets.length - 1}>
      {sheet}
    </div>
  ));
  return (
    <>
      <div class="window" inert={sheets.length > 0}>
        <Sidebar sections={page.sidebar} />
        <Stage page={page} />
      </div>
      <StableList items={scrims} />
    </>
  );
}

const Notice = () =>
  notice.value ? (
    <div class="notice" data-failed={notice.value.failed} role="alert">
      <p>{notice.value.text}</p>
      <IconButton icon="close" label="Dismiss" onClick={() => (notice.value = undefined)} />
    </div>
  ) : null;

export function Page() {
  const [showsLog, setShowsLog] = useState(true);
  const page = state.value;
  if (connection.value === "closed" || connection.value === "taken-over") return <Ended />;
  if (!page?.actions) return page?.failure ? <p class="empty">{page.failure}</p> : null;
  return (
    <>
      <TopBar page={page} showsLog={showsLog} toggleLog={() => setShowsLog(!showsLog)} />
      <Banners page={page} />
      <div class="panes">
        <div class="host">
          <SimulatedHost key={page.run} page={page} />
          <Notice />
        </div>
        {showsLog && <Log problems={page.problems} actions={page.actions} />}
      </div>
    </>
  );
}
