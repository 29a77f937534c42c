import { clsx } from "clsx";
import type { Card, Meter } from "frames";

const MOST_AT_A_GLANCE = 3;

/** How full a meter is, from 0 to 1, if this seat can tell. */
export function share(meter: Meter | undefined) {
  return meter?.maximum && meter.value !== null ? meter.value / meter.maximum : null;
}

/**
 * A glance leaves out lesser meters that hold nothing, and the full ones where there are many.
 */
export function meters(card: Card, all = false) {
  const few = card.meters.length <= MOST_AT_A_GLANCE;
  const shown = card.meters.filter(
    ({ vital, value, maximum }) => all || vital || value !== (maximum ?? 0) || (few && value !== 0),
  );
  const worded = shown.filter(({ value }) => value === null);
  const described = ({ key, label, words }: Meter) => (
    <span key={key} class="meter words">
      {worded.length > 1 && <span>{`${label} `}</span>}
      {words}
    </span>
  );
  return (
    <span class="meters">
      {shown.filter(({ value }) => value !== null).map(meter)}
      {!card.down && worded.map(described)}
    </span>
  );
}

function meter(shown: Meter) {
  const { key, label, vital, value, maximum } = shown;
  const full = share(shown);
  const figures = (
    <span class="figures">
      <b>{value}</b>
      {maximum !== null && `/${maximum}`}
    </span>
  );
  return (
    <span key={key} class={clsx("meter", vital && "vital", full !== null && full <= 0.5 && "low")}>
      <span>{`${label} `}</span>
      {vital && full !== null && <span class="bar" style={{ "--share": full }} />}
      {figures}
    </span>
  );
}

export function tags(card: Card) {
  const { presence, alias } = card.secrecy ?? {};
  const all = [
    ...(card.down ? [{ label: "Down", note: "" }] : []),
    ...(presence === "hidden" ? [{ label: "Hidden", note: "from the players" }] : []),
    ...(presence === "unlocated" ? [{ label: "Not located", note: "by the players" }] : []),
    ...(alias ? [{ label: `Known as ${alias}`, note: "" }] : []),
    ...card.tags,
  ];
  const tag = ({ label, note }: Card["tags"][number]) => (
    <span class="tag" title={note || undefined}>
      {label}
      {note && <small>{` ${note}`}</small>}
    </span>
  );
  return all.length > 0 && <span class="tags">{all.map(tag)}</span>;
}
