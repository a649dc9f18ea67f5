import { useState } from "preact/hooks";
import type { ShownTool } from "../protocol/state.js";
import { Sheet } from "./parts/sheet.js";
import { argumentsWanted } from "./store.js";

/** What was last typed for each tool, so that trying another host takes no retyping. */
const typed = new Map<string, string>();

const close = () => (argumentsWanted.value = undefined);

export function ArgumentsSheet({
  tool,
  run,
}: {
  tool: ShownTool;
  run: (args: Record<string, unknown>) => void;
}) {
  const [json, setJson] = useState(typed.get(tool.name) ?? tool.sample ?? "");
  const [problem, setProblem] = useState<string>();

  function submit(event: Event): void {
    event.preventDefault();
    typed.set(tool.name, json);
    try {
      const args = JSON.parse(json);
      if (args === null || Array.isArray(args) || typeof args !== "object") {
        return setProblem("The arguments must be a JSON object.");
      }
      close();
      run(args);
    } catch (error) {
      setProblem(String(error));
    }
  }

  return (
    <Sheet title={tool.title} onClose={close}>
      <form onSubmit={submit}>
        <div class="sheet-body">
          {tool.description && <p class="hint">{tool.description}</p>}
          <label class="field">
            <span class="label">Arguments, as JSON</span>
            <textarea
              data-first
              rows={7}
              spellcheck={false}
              value={json}
              onInput={(event) => setJson(event.currentTarget.value)}
              onKeyDown={(event) =>
                event.key === "Enter" && (event.ctrlKey || event.metaKey) && submit(event)
              }
            />
          </label>
          {problem && (
            <p class="error" role="alert">
              {problem}
            </p>
          )}
          <details class="for-model">
            <summary>Input schema</summary>
            <pre tabIndex={0}>{tool.schema}</pre>
          </details>
        </div>
        <footer>
          <button type="submit" class="button primary">
            Call
          </button>
        </footer>
      </form>
    </Sheet>
  );
}
