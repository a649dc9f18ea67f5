/** What a document holds besides markdown: comments, HTML and MDX. */
import type { Extension as TreeExtension } from "mdast-util-from-markdown";
import type { Construct, Extension, State } from "micromark-util-types";

declare module "micromark-util-types" {
  interface TokenTypeMap {
    markup: "markup";
    markupLine: "markupLine";
  }
}

/** Each runs from its opener to its closer, or to the end of the document, and nothing in it is read. */
export const hiddenConstructs = [
  { opens: /^<!--/, closer: "-->" },
  { opens: /^\{\/\*/, closer: "*/}" },
  { opens: /^<script[\s>]/, closer: "</script>" },
  { opens: /^<style[\s>]/, closer: "</style>" },
  // These may hold facts, so skipping them deserves a warning.
  { opens: /^<table[\s>]/, closer: "</table>", tag: "table" },
  { opens: /^<pre[\s>]/, closer: "</pre>", tag: "pre" },
];

export const conflictMarker = /^<{7} .*/;

const tag = /<\/?[A-Za-z][\w.-]*(?:\s(?:"[^"]*"|'[^']*'|=>|=(?!>)|\n(?!\s*\n)|[^<>"'=\n])*)?\/?>/;

const wholeLines = [
  new RegExp(String.raw`^(?:${tag.source}[ \t]*)+(?=\n|$)`),
  /^:{3,}(?: ?\w+(?:\[.*\])?)?[ \t]*(?=\n|$)/,
  conflictMarker,
];
const moduleSyntax =
  /^(?:import (?:[{*"']|\w+(?:,| from ["']))|export (?:const|default|function|\{)).*(?:\n(?!#)[ \t]*\S.*)*/;
const longestMarkup = 4_096;

/** Where the markup that starts at `start` ends, if any does. */
function endOfMarkup(text: string, start: number, inParagraph: boolean): number | undefined {
  const ahead = text.slice(start, start + longestMarkup);
  const closer = hiddenConstructs.find(({ opens }) => opens.test(ahead))?.closer;
  if (closer) {
    const found = text.indexOf(closer, start);
    if (found < 0) return text.length;
    // With more on its line, it is a part of a paragraph.
    const end = found + closer.length;
    const rest = /^.*/.exec(text.slice(end, end + longestMarkup))?.[0] ?? "";
    return rest.trim() && !text.slice(start, end).includes("\n") && closer !== "</table>"
      ? undefined
      : end + rest.length;
  }
  const patterns = inParagraph ? wholeLines : [...wholeLines, moduleSyntax];
  const length = patterns.map((pattern) => pattern.exec(ahead)?.[0].length).find(Boolean);
  return length && start + length;
}

/** remark's code for a line ending is below -2, and null at the end of the text. */
const endsLine = (code: number | null): boolean => code === null || code < -2;

/**
 * Takes the place of CommonMark's HTML blocks, which run to the next blank line and so swallow a
 * fence below a component's tag. As in MDX, a tag is only itself. remark-mdx would do the same,
 * but refuses any stray `<` or `{`, which plain markdown is full of.
 */
export function markupSyntax(text: string): Extension {
  const markup: Construct = {
    name: "markup",
    concrete: true,
    tokenize(effects, ok, nok) {
      const end = endOfMarkup(text, this.now().offset, Boolean(this.interrupt));
      if (end === undefined) return nok;
      // Only asked whether a paragraph ends here.
      if (this.interrupt) return ok;
      const isOver = (code: number | null) => code === null || this.now().offset >= end;
      const inLine: State = (code) => {
        if (isOver(code) || endsLine(code)) {
          effects.exit("markupLine");
          return betweenLines(code);
        }
        effects.consume(code);
        return inLine;
      };
      const betweenLines: State = (code) => {
        if (isOver(code)) {
          effects.exit("markup");
          return ok(code);
        }
        if (!endsLine(code)) {
          effects.enter("markupLine");
          return inLine(code);
        }
        effects.enter("lineEnding");
        effects.consume(code);
        effects.exit("lineEnding");
        return betweenLines;
      };
      effects.enter("markup");
      return betweenLines;
    },
  };
  const openers = Array.from("<{:ie", (character) => [character.charCodeAt(0), markup]);
  return { flow: Object.fromEntries(openers), disable: { null: ["htmlFlow"] } };
}

export const markupNodes: TreeExtension = {
  enter: {
    markup(token) {
      this.enter({ type: "html", value: this.sliceSerialize(token) }, token);
    },
  },
  exit: {
    markup(token) {
      this.exit(token);
    },
  },
};

export const anchorsIn = (html: string): string[] =>
  [...html.matchAll(/\s(?:id|name)=["']?([^\s"'>]+)/g)].map(([, anchor = ""]) => anchor);
