import type { CommandAnswer, ShownCommand } from "../../protocol/state.js";
import { act } from "../socket.js";
import { argumentsWanted, isPending, notice } from "../store.js";
import { IconButton, Picture } from "./icon.js";

export function showNotice({ notice: text }: CommandAnswer): void {
  if (text !== undefined) notice.value = { text, failed: false };
}

export function runCommand({ run }: ShownCommand, then?: () => void): void {
  function onAnswer(answer: CommandAnswer): void {
    const { needs: form } = answer;
    if (form) argumentsWanted.value = { form, run: (args) => act(run, { args }, onAnswer) };
    else then?.();
    showNotice(answer);
  }
  act(run, {}, onAnswer);
}

export function Row({ command }: { command: ShownCommand }) {
  const { icon = "play", image, label, tooltip = label, current, disabled, run } = command;
  return (
    <button
      type="button"
      class="row"
      title={tooltip}
      aria-current={current}
      aria-busy={isPending(run)}
      disabled={disabled}
      onClick={() => runCommand(command)}
    >
      <Picture src={image} fallback={icon} />
      <span class="clip">{label}</span>
    </button>
  );
}

/** One with an icon shows only that. */
export function CommandButton({ command, then }: { command: ShownCommand; then?: () => void }) {
  const { icon, label, tooltip, disabled, run } = command;
  const onClick = () => runCommand(command, then);
  if (icon) return <IconButton icon={icon} label={label} tooltip={tooltip} onClick={onClick} />;
  return (
    <button
      type="button"
      class="button quiet"
      title={tooltip}
      aria-busy={isPending(run)}
      disabled={disabled}
      onClick={onClick}
    >
      {label}
    </button>
  );
}
