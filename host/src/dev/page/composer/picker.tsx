import type { Mention } from "../../protocol/state.js";
import { Picture } from "../parts/icon.js";
import type { Found } from "./mentions.js";

interface Props {
  found: Found | undefined;
  active: number;
  onPick: (item: Mention) => void;
}

export const Picker = ({ found, active, onPick }: Props) => (
  // A press here must not take the caret out of the draft.
  <div class="mentions" onMouseDown={(event) => event.preventDefault()}>
    <div id="mentions" role="listbox" aria-label="Mentions">
      {found?.items.map((item, index) => (
        <div
          key={item.id}
          id={`mention-${index}`}
          ref={(option) => (index === active ? option?.scrollIntoView({ block: "nearest" }) : undefined)}
          class="row"
          role="option"
          aria-selected={index === active}
          onClick={() => onPick(item)}
        >
          <Picture src={item.image} fallback="file" />
          <span class="clip">{item.label}</span>
          <span class="clip hint">{item.description}</span>
        </div>
      ))}
    </div>
    {!found?.items.length && (
      <p class="hint" role="status">
        {found ? (found.error ?? "Nothing found.") : "Searching…"}
      </p>
    )}
  </div>
);
