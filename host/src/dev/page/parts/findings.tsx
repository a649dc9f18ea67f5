import type { ShownFinding, ShownView } from "../../protocol/state.js";
import { act } from "../socket.js";
import { state } from "../store.js";
import { Icon, IconButton } from "./icon.js";

const Finding = ({ finding: { message, fix, location } }: { finding: ShownFinding }) => (
  <p>
    <strong>{message}</strong> {fix} {location && <span class="hint">At {location}.</span>}
  </p>
);

function ReferenceSwitch() {
  const page = state.value;
  if (!page || page.usesReferenceCsp) return null;
  return (
    <button type="button" class="button" onClick={() => act(page.actions.useReferenceCsp, { isOn: true })}>
      Try the reference host's CSP
    </button>
  );
}

/** What is wrong with an App, beside it: the likeliest cause, with the rest folded away. */
export function Findings({ view: { findings, dismissFindings } }: { view: ShownView }) {
  const [first, ...others] = findings;
  if (!first) return null;
  return (
    <div class="strip problem" data-severity={first.severity} role="status">
      <Icon name="warning" />
      <div class="spacer">
        <Finding finding={first} />
        {others.length > 0 && (
          <details>
            <summary>And {others.length} more</summary>
            {others.map((finding, index) => (
              <Finding key={index} finding={finding} />
            ))}
          </details>
        )}
        {findings.some(({ referenceAllows }) => referenceAllows) && <ReferenceSwitch />}
      </div>
      <IconButton
        icon="close"
        label="Dismiss these problems"
        onClick={() => act(dismissFindings, undefined)}
      />
    </div>
  );
}
