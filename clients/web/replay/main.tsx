// The page that replays a fight from a file.

import { clsx } from "clsx";
import type { Card, Line, Reel, View } from "frames";
import { askableLine } from "../history/lines";
import { explained, placeOf } from "../history/panel/explanation";
import { framed } from "../history/panel/frame";
import { PanelNavigation } from "../history/panel/navigation";
import { jumpForm, playbackControls, speedChoice } from "../history/playback-controls";
import { Playhead } from "../history/playhead";
import { stillMap } from "../map/layout";
import { badge } from "../roster/badge";
import { meters, tags } from "../roster/meters";
import { Icon } from "../ui/icons";
import { mount } from "../ui/rendering";
import { FileRecording } from "./recording";

const SIDES = { party: "Party", foes: "Foes" };

const { parts, pictures }: { parts: Reel[]; pictures: Record<string, string> } = JSON.parse(
  document.getElementById("reel")?.textContent ?? "",
);
const recording = new FileRecording(parts);
const playhead = Object.assign(new Playhead(recording), {
  panel: new PanelNavigation(),
});
const drawnAs = Object.assign({}, ...parts.map((part) => part.pictures));
const pictureAt = (id: string) => pictures[drawnAs[id]] ?? "";

const KEYS: Record<string, () => unknown> = {
  ",": () => playhead.step(-1),
  ".": () => playhead.step(1),
  p: () => playhead.toggle(),
  Escape: () => playhead.panel.close(),
};

document.title = `${recording.end.view.title} · Fightlog`;
addEventListener("keydown", ({ key }) => KEYS[key]?.());
playhead.hold(1);
mount(<Replay />);

function Replay() {
  const { view, lines } = playhead.recalled ?? recording.end;
  const map = stillMap(view, pictureAt);
  const panel = why();
  return (
    <div class="keepsake">
      <header>
        <Icon name="die" />
        <h1>{view.title}</h1>
        <p>{view.phase === "fighting" && view.timeline.label}</p>
        {jumpForm(playhead, recording.outlined)}
      </header>
      <main class={clsx(panel && "with-history-panel")}>
        {roster(view)}
        {map && (
          <section class="stage" aria-label="Map">
            {map}
          </section>
        )}
        {story(lines)}
        {panel}
      </main>
      <footer class="scrubber">
        {playbackControls(playhead, "End", [], () => {
          playhead.hold(1);
          playhead.play();
        })}
        {speedChoice(playhead)}
      </footer>
    </div>
  );
}

function roster({ roster: ids, cards }: View) {
  const card = (one: Card) => (
    <li key={one.id} class={clsx(one.down && "down")}>
      {badge(one, pictureAt)}
      <div>
        <strong>{one.name}</strong>
        {meters(one)}
        {tags(one)}
      </div>
    </li>
  );
  const everyone = ids.flatMap((id) => cards[id] ?? []);
  const side = ([name, title]: [string, string]) => {
    const members = everyone.filter((one) => one.side === name);
    return (
      members.length > 0 && (
        <>
          <h2>{title}</h2>
          <ul>{members.map(card)}</ul>
        </>
      )
    );
  };
  return (
    <section class="cast" aria-label="Roster" tabIndex={0}>
      {Object.entries(SIDES).map(side)}
    </section>
  );
}

function story(lines: Line[]) {
  const item = (line: Line, index: number) => {
    const time = line.time === lines[index - 1]?.time ? "" : String(line.time);
    return askableLine(playhead, line, { time });
  };
  return (
    <section class="story" aria-label="Story" tabIndex={0}>
      <div role="log" aria-live="off">
        <ol>{lines.map(item)}</ol>
      </div>
    </section>
  );
}

function why() {
  const { panel } = playhead;
  if (panel.shown?.kind !== "why") return null;
  const explanation = recording.explain(panel.shown.seq);
  const body = explained(playhead, explanation, placeOf(explanation, panel.shown));
  return framed(panel, { title: "Why", body });
}
