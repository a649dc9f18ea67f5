import { useState } from "preact/hooks";
import type { PageState } from "../protocol/state.js";
import { Log } from "./log.js";
import { Icon, IconButton } from "./parts/icon.js";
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

const Unreachable = ({ page: { failure, profile } }: { page: PageState }) => (
  <main class="empty" aria-live="polite">
    <h2>{failure === undefined ? "Connecting to the server…" : "The server can't be used"}</h2>
    {failure !== undefined && (
      <>
        <pre tabIndex={0}>{failure}</pre>
        <button type="button" class="button primary" onClick={() => act("restart", { profile })}>
          Try again
        </button>
      </>
    )}
  </main>
);

const Lost = ({ page: { profile } }: { page: PageState }) => (
  <div class="lost" role="alert">
    <Icon name="warning" />
    <p class="spacer">The server has stopped. The log has its last words.</p>
    <button type="button" class="button" onClick={() => act("restart", { profile })}>
      Restart
    </button>
  </div>
);

function SimulatedHost({ page }: { page: PageState }) {
  const { catalogue } = page;
  if (!catalogue) return <Unreachable page={page} />;
  const sheets = sheetsOf(page);
  return (
    <>
      <div class="window" inert={sheets.length > 0}>
        <Sidebar page={page} catalogue={catalogue} />
        <Stage page={page} catalogue={catalogue} />
      </div>
      {sheets.map((sheet, index) => (
        <div key={sheet.key} class="scrim" inert={index < sheets.length - 1}>
          {sheet}
        </div>
      ))}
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
  if (!page) return null;
  return (
    <>
      <TopBar page={page} showsLog={showsLog} toggleLog={() => setShowsLog(!showsLog)} />
      {page.isLost && page.catalogue && <Lost page={page} />}
      <div class="panes">
        <div class="host">
          <SimulatedHost key={page.run} page={page} />
          <Notice />
        </div>
        {showsLog && <Log />}
      </div>
    </>
  );
}
