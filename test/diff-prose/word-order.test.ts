import { describe, expect, it } from "vitest";
import { brief, diffTexts } from "./support.js";

const page = (sentence, heading = "Timers") =>
  `# Lantern\n\n## ${heading}\n\nTimers tick.\n\n- ${sentence}\n`;
const bothWays = (a, b) => [diffTexts(page(a), page(b)), diffTexts(page(b), page(a))].map(brief);

describe("the same words", () => {
  it.each([
    ["Ticks go from the server to the app.", "Ticks go from the app to the server."],
    ["Ticks arrive from the clock.", "Ticks arrive to the clock."],
    ["Alarms silence timers.", "Timers silence alarms."],
    ["Alarms silence timers.", "Alarms are silenced by timers."],
    ["Use icons for labels.", "Use labels for icons."],
    ["Taps count; swipes do not.", "Swipes count; taps do not."],
    ["Badges glow on tabs and blink on tiles.", "Badges glow on tiles and blink on tabs."],
    [
      "Ticks are counted by the tab instead of the tile.",
      "Ticks are counted by the tile instead of the tab.",
    ],
    ["The label is `title`, then `hint`, then `name`.", "The label is `title`, then `name`, then `hint`."],
    ["The order is `title`, `hint`, `name`.", "The order is `hint`, `title`, `name`."],
    ["A missing `tone` is `calm`.", "A missing `calm` is `tone`."],
    ["Use a `dot` (small) or a `ring` (large).", "Use a `ring` (small) or a `dot` (large)."],
    ["Sounds load over HTTPS.", "Sounds load over HTTP."],
    ["Volumes above 5 are clipped.", "Volumes below 5 are clipped."],
  ])("are a finding when %j becomes %j", (a, b) => {
    expect(bothWays(a, b).map(({ length }) => length)).toEqual([1, 1]);
  });

  it.each([
    ["Alarms silence timers.", "Timers are silenced by alarms."],
    ["Ticks go from the server to the app.", "Ticks go to the app from the server."],
    ["Tones are calm, loud, shrill or mute.", "Tones are mute, shrill, loud or calm."],
    ["Badges go on `tab` and `tile` views.", "Badges go on `tile` and `tab` views."],
    ["Apps MAY set `badge` on a `tab`.", "On a `tab`, apps MAY set `badge`."],
    ["Taps count; swipes scroll; holds pause.", "Holds pause; swipes scroll; taps count."],
    ["Badges use the timer's colour.", "Badges use the colour of the timer."],
    ["Apps use only bells for alarms.", "For alarms, apps only use bells."],
    ["Apps MAY NOT ring twice.", "Apps MUST NOT ring twice."],
    ["Apps MUST ring.", "Apps are REQUIRED to ring."],
    ["A tab has up to 3 timers.", "A tab has no more than three timers."],
    ["Taps count. Swipes scroll.", "Taps count, while swipes scroll."],
  ])("are no finding when %j becomes %j", (a, b) => {
    expect(bothWays(a, b)).toEqual([[], []]);
  });

  it("are said to have changed places", () => {
    expect(bothWays("Use icons for labels.", "Use labels for icons.")[0]).toEqual([
      "review behaviour changed: A statement changed: the same words now play other parts.",
    ]);
  });
});

it("a requirement that changes under a renamed heading is not said to be gone", () => {
  const [old, next] = [
    page("A sound is at most 9 KiB.", "Requirements"),
    page("A sound is at most 5 KiB.", "Vetting"),
  ];
  expect(brief(diffTexts(old, next))).toEqual(["review rule changed: A MUST changed: was 9 KiB, now 5 KiB."]);
});
