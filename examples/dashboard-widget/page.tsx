import "../no-eval.js";
import "./style.css";
import { App, applyDocumentTheme } from "@modelcontextprotocol/ext-apps";
import { render } from "preact";
import { createWidget } from "./widget.js";

const app = new App({ name: "Water", version: "1.0.0" });
const widget = createWidget(app);

function Tile() {
  const tally = widget.tally.value;
  return (
    <main>
      <h1>Water</h1>
      <p role="status">{tally ? `${tally.glasses} of ${tally.goal} glasses` : "Loading…"}</p>
      <progress aria-label="Towards the goal" value={tally?.glasses ?? 0} max={tally?.goal} />
      {widget.isLive() && (
        <div>
          <button type="button" class="primary" onClick={widget.add}>
            Add a glass
          </button>
          <button type="button" onClick={widget.refresh}>
            Refresh
          </button>
        </div>
      )}
      {widget.problem.value && <p role="alert">{widget.problem.value}</p>}
    </main>
  );
}

function followTheme(): void {
  const theme = app.getHostContext()?.theme;
  if (theme) applyDocumentTheme(theme);
}

app.onhostcontextchanged = followTheme;
app.onteardown = () => ({});
await app.connect();
followTheme();
render(<Tile />, document.body);
