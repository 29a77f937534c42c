// Who did what to whom, and what came of it.

import { clsx } from "clsx";
import type { Cue } from "frames";
import { type Beat, isDeed, isTouched, type Result, type Stage } from "./beats";
import { hueOfBeat } from "./colours";
import type { CuePlayer } from "./player";
import { contestOf, FATES, faceOf, isWon, rescueOf, verdictOf } from "./wording";

const MOST_ROWS = 6;
const MOST_NAMED = 3;

/** Screen readers have the story, so this is hidden from them. */
export function CueCaption({ player }: { player: CuePlayer }) {
  const beat = player.captioned;
  if (!beat?.lead) return null;
  const { lead, asides } = beat;
  const stage = beat === player.beat ? player.stage : "settled";
  const rows = beat.results.filter((one) => isTouched(one) && !isOwnUpkeep(one, lead));
  const listed = rows.length > MOST_ROWS ? mostHurt(rows).slice(0, MOST_ROWS - 1) : rows;
  const isObvious = rows.length === 1 && !lead.area && String(lead.on) === rows[0]?.id;
  return (
    <div
      class={clsx("cue-caption", stage)}
      style={{ "--hue": hueOfBeat(beat, lead)[0] }}
      aria-hidden="true"
    >
      <p class="cue-headline">
        <Headline beat={beat} lead={lead} />
      </p>
      {asides.length > 0 && <p class="cue-asides">{asidesOf(beat, lead).join(" · ")}</p>}
      <ul>
        {listed.map((result) => (
          <li>
            {!isObvious && <Name beat={beat} id={result.id} />}
            <Outcome result={result} beat={beat} stage={stage} />
          </li>
        ))}
        {listed !== rows && <li>and {rows.length - listed.length} more</li>}
      </ul>
    </div>
  );
}

function Headline({ beat, lead }: { beat: Beat; lead: Cue }) {
  const { kind, by, name, on = [] } = lead;
  if (!isDeed(lead)) return <Befalls beat={beat} lead={lead} />;
  const [doer, what] = [<Name beat={beat} id={by} />, <em>{name}</em>];
  if (kind === "attack") {
    return (
      <>
        {doer} attacks <Name beat={beat} id={on[0]} unknown="someone" /> with {what}
      </>
    );
  }
  if (kind === "trigger") {
    return (
      <>
        {doer}: {what}
      </>
    );
  }
  // Those whom something has come to are listed below it.
  const isListed = beat.results.some(isTouched) && (lead.area || on.length > 1);
  const targets = isListed ? [] : on.filter((id) => id !== by).slice(0, MOST_ROWS);
  return (
    <>
      {doer} {lead.delivery === "spell" ? "casts" : "uses"} {what}
      {targets.map((id, place) => (
        <>
          {place ? ", " : " on "}
          <Name beat={beat} id={id} />
        </>
      ))}
    </>
  );
}

/** For a beat with no deed to lead it, such as a ruling, or a save at the end of a turn. */
function Befalls({ beat, lead: { kind, by, name, on = [] } }: { beat: Beat; lead: Cue }) {
  const whom = <Name beat={beat} id={on[0]} unknown="someone" />;
  if (by && by !== on[0] && (kind === "harm" || kind === "heal")) {
    return (
      <>
        <Name beat={beat} id={by} /> {kind === "harm" ? "hurts" : "heals"} {whom}
      </>
    );
  }
  if ((kind === "save" || kind === "check") && name && beat.results[0]?.outcome) {
    return (
      <>
        {whom}: <em>{name}</em>
      </>
    );
  }
  return kind === "save" || kind === "check" ? (beat.lines[0]?.text ?? whom) : whom;
}

type NameProps = { beat: Beat; id?: string | null; unknown?: string };

function Name({ beat, id, unknown = "Someone" }: NameProps) {
  const card = beat.cards.winding[id ?? ""];
  return <b class={clsx(card && `cue-${card.side}`)}>{card?.name ?? unknown}</b>;
}

function Outcome({ result, beat, stage }: { result: Result; beat: Beat; stage: Stage }) {
  const { throw: thrown, outcome, harm, healing, conditions, fate, saved } = result;
  const isRider = beat.lead?.kind === "attack" && saved !== undefined;
  const rescue = !isRider && rescueOf(result, beat);
  const verdict = rescue ? `Fails, but saves by ${rescue}` : verdictOf(result);
  const tone = outcome === "critical" ? "cue-critical" : isWon(result) ? "cue-won" : "cue-lost";
  return (
    <span class="cue-outcome">
      {thrown && (
        <span class="cue-throw">
          {thrown.faces.map((face) => (
            <i>{faceOf(thrown, face)}</i>
          ))}
          {contestOf(thrown)}
        </span>
      )}
      {outcome && <span class={tone}>{verdict}</span>}
      {isRider && <span>{saved ? "Saves" : "Fails to save"}</span>}
      {(harm === 0 ? !fate : harm) && <strong>{harm ? `${harm} damage` : "No damage"}</strong>}
      {!!healing && <strong class="cue-won">{healing} healed</strong>}
      {conditions.map((condition) => (
        <span class="cue-condition">{condition}</span>
      ))}
      {fate && <span class={clsx("cue-fate", `cue-${fate}`, stage)}>{FATES[fate]}</span>}
    </span>
  );
}

/** "Odo casts Bless" need not go on to say that Odo is under Bless. */
function isOwnUpkeep(result: Result, { by, name }: Cue) {
  const isOnlyNamed = result.conditions.every((condition) => condition === name);
  return result.id === by && isOnlyNamed && !isTouched({ ...result, conditions: [] });
}

function mostHurt(results: Result[]) {
  const rank = ({ fate, harm = 0 }: Result) => (fate ? 1e6 : 0) + harm;
  return [...results].sort((a, b) => rank(b) - rank(a));
}

function asidesOf({ asides, cards }: Beat, lead: Cue) {
  const told = asides.map(({ by, name = "" }) => {
    const owner = by !== lead.by && cards.winding[by ?? ""]?.name;
    return owner ? `${owner}'s ${name}` : name;
  });
  return [...new Set(told)].slice(0, MOST_NAMED);
}
