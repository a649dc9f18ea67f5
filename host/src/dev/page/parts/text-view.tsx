import type { ComponentChildren } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { Handle } from "../../protocol/state.js";
import { ask } from "../socket.js";
import { showFailure } from "../store.js";

const copiedMs = 1500;

export const asJson = (value: unknown): string => JSON.stringify(value, null, 2);

/** Text in full, with a button that copies it. */
export function TextView({ text }: { text: string }) {
  const [isCopied, setCopied] = useState(false);
  function copy(): void {
    navigator.clipboard.writeText(text).then(
      () => {
        setCopied(true);
        setTimeout(() => setCopied(false), copiedMs);
      },
      ({ message }: Error) => showFailure(`Not copied: ${message}`),
    );
  }
  return (
    <div class="text-view">
      <button type="button" class="button quiet" onClick={copy}>
        {isCopied ? "Copied" : "Copy"}
      </button>
      <pre tabIndex={0}>{text}</pre>
    </div>
  );
}

/** What is too large to come with every state. It is read again when one of `inputs` changes. */
export function useRead<Value>(read: () => Promise<Value> | undefined, inputs: readonly unknown[]) {
  const [outcome, setOutcome] = useState<{ value?: Value; error?: string }>({});
  useEffect(() => {
    let isCurrent = true;
    read()?.then(
      (value) => isCurrent && setOutcome({ value }),
      ({ message }: Error) => isCurrent && setOutcome({ error: message }),
    );
    return () => void (isCurrent = false);
  }, inputs);
  return outcome;
}

/** Its content is made only while it is open. */
export function Folded({ summary, children }: { summary: string; children: () => ComponentChildren }) {
  const [isOpen, setOpen] = useState(false);
  return (
    <details class="folded" onToggle={(event) => setOpen(event.currentTarget.open)}>
      <summary>{summary}</summary>
      {isOpen && children()}
    </details>
  );
}

interface ForModelProps {
  handle: Handle<void, unknown>;
  version?: string;
}

function ModelJson({ handle, version }: ForModelProps) {
  const { value } = useRead(() => ask(handle, undefined), [handle, version]);
  return value === undefined ? null : <TextView text={asJson(value)} />;
}

export const ForModel = (props: ForModelProps) => (
  <Folded summary="What the model gets">{() => <ModelJson {...props} />}</Folded>
);
