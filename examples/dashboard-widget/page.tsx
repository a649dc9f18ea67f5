import "../no-eval.js";
import "./style.css";
import { applyHostStyles } from "@extgen/sdk/app";
import { render } from "preact";
import { connectWidget } from "./widget.js";

const widget = await connectWidget();
applyHostStyles(widget.ext);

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

render(<Tile />, document.body);
