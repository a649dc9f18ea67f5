import type { Position, Source } from "../diagnostics/diagnostic.js";
import type { Reporter } from "../diagnostics/reporter.js";
import type { CodeBlock } from "./document.js";
import { fenceAt } from "./fences.js";
import { maxLines } from "./limits.js";
import {
  anchorsIn,
  asMarkdown,
  frontMatterLength,
  hiddenConstructs,
  isModuleSyntax,
  tagLinesAt,
} from "./markup.js";

export interface Anchor {
  kind: "anchor";
  name: string;
  at: Position;
}

/** A document with its fences lifted out and all that is not markdown blanked. Every line keeps its number. */
export interface Scanned {
  lines: string[];
  lifted: (CodeBlock | Anchor)[];
  /** Whether tags stand on lines of their own. Their content is indented for looks, and is no code block. */
  hasComponents: boolean;
}

/**
 * Fences are most of a spec, and remark would spend most of its time on them. It would also let a
 * component's tag swallow the fence below it.
 */
class Scanner implements Scanned {
  readonly lines: string[];
  readonly lifted: Scanned["lifted"] = [];
  hasComponents = false;

  constructor(
    private readonly source: Source,
    private readonly reporter: Reporter,
  ) {
    this.lines = source.text.replace(/^\uFEFF/, "").split(/\r\n?|\n/, maxLines + 1);
  }

  run(): Scanned {
    if (this.lines.length > maxLines) return this;
    let index = this.blank(0, frontMatterLength(this.lines));
    while (index < this.lines.length) {
      index = this.lines[index]
        ? (this.fence(index) ??
          this.hidden(index) ??
          this.tags(index) ??
          this.module(index) ??
          this.prose(index))
        : index + 1;
    }
    return this;
  }

  private at(index: number, column = 1): Position {
    return { source: this.source, line: index + 1, column };
  }

  private blank(start: number, end: number): number {
    this.lines.fill("", start, end);
    return end;
  }

  /** The index of the first line from `start` that passes `test`, or the number of lines. */
  private find(start: number, test: (line: string) => boolean): number {
    let index = start;
    while (index < this.lines.length && !test(this.lines[index] ?? "")) index++;
    return index;
  }

  private neverClosed(start: number, construct: string, closer: string): number {
    this.reporter.report("never-closed", this.at(start), { construct, closer });
    return this.blank(start, this.lines.length);
  }

  // Each of the following takes what starts at a line, if it can, and returns the line to go on from.

  private fence(start: number): number | undefined {
    const fence = fenceAt(this.lines, start);
    if (!fence) return undefined;
    const { lead, marker, language, text, indent, end } = fence;
    if (end < 0) return this.neverClosed(start, "code fence", marker.slice(0, 16));
    this.lifted.push({ kind: "code", language, text, at: this.at(start + 1, indent + 1) });
    this.lines[start] = lead.trimEnd();
    return this.blank(start + 1, end + 1);
  }

  private hidden(start: number): number | undefined {
    const hidden = hiddenConstructs.find(({ opens }) => opens.test(this.lines[start] ?? ""));
    if (!hidden) return undefined;
    const { closer, tag } = hidden;
    const end = this.find(start, (line) => line.includes(closer));
    const last = this.lines[end];
    if (last === undefined)
      return this.neverClosed(start, closer.startsWith("</") ? "element" : "comment", closer);
    if (tag) this.reporter.report("unread-html", this.at(start), { tag });
    this.blank(start, end);
    this.lines[end] = last.slice(last.indexOf(closer) + closer.length).trim();
    return end;
  }

  private tags(start: number): number | undefined {
    const end = start + tagLinesAt(this.lines, start);
    if (end === start) return undefined;
    const html = this.lines.slice(start, end).join(" ");
    this.hasComponents ||= /^\s*<(?:[A-Z]|details|div|section)/.test(html);
    for (const name of anchorsIn(html)) this.lifted.push({ kind: "anchor", name, at: this.at(start) });
    return this.blank(start, end);
  }

  private module(start: number): number | undefined {
    if (this.lines[start - 1] || !isModuleSyntax(this.lines[start] ?? "")) return undefined;
    return this.blank(
      start,
      this.find(start, (line) => !line.trim() || line.startsWith("#")),
    );
  }

  private prose(index: number): number {
    const line = this.lines[index] ?? "";
    if (line.startsWith("<<<<<<< ")) this.reporter.report("merge-conflict", this.at(index), {});
    this.lines[index] = line.trim() ? asMarkdown(line) : "";
    return index + 1;
  }
}

export const scan = (source: Source, reporter: Reporter): Scanned => new Scanner(source, reporter).run();
