// One box for table talk, whispers and quick rolls.

import { clsx } from "clsx";
import type { Offer } from "frames";
import type { Page } from "../app/session";
import { usePage } from "../app/session";
import { offersIn } from "../offers/visible-offers";
import { withText } from "../ui/events";
import { Icon } from "../ui/icons";
import { lengthLimit } from "../ui/length-limit";

const ROLL = /^\/r(?:oll)?\s+(.+)/i;

/** `to` is a seat, or empty for the whole table. */
const speech = () => ({ text: "", to: "", sending: false });

export function isTalk({ key }: Offer) {
  return key === "narrate" || key === "whisper";
}

/** The commits in which someone whispered to this seat. */
export function whispersTo({ seat, you }: Page) {
  return seat.lines.filter(({ whisper }) => whisper[1] === you.seat).map(({ seq }) => seq);
}

export function Chat() {
  const page = usePage();
  const { seat, table, you, keep, redraw } = page;
  const offered = offersIn(page, "table").map(({ key }) => key);
  if (!offered.includes("narrate")) return null;
  const said = keep(speech);
  const others = table.seats.filter(({ name, role }) => role !== "spectator" && name !== you.seat);
  const enter = (name: "text" | "to") =>
    withText((text) => {
      said[name] = text;
      redraw();
    });
  const onSubmit = async (event: SubmitEvent) => {
    event.preventDefault();
    const { text, to, sending } = said;
    if (sending || !text.trim()) return;
    said.sending = true;
    // Whatever was typed while the words were on their way stays in the box.
    if ((await seat.act(commandFor(text.trim(), to), [])) && said.text.startsWith(text)) {
      said.text = said.text.slice(text.length);
    }
    said.sending = false;
    redraw();
  };
  const verb = said.to ? `Whisper to ${said.to}` : you.role === "gm" ? "Narrate" : "Say";
  const rolls = !said.to && offered.includes("roll_freely");
  return (
    <form class={clsx("talk", said.to && "whispering")} autocomplete="off" onSubmit={onSubmit}>
      {others.length > 0 && (
        <select aria-label="Who hears it" value={said.to} onChange={enter("to")}>
          <option value="">All</option>
          {others.map(({ name }) => (
            <option key={name} value={name}>
              {name}
            </option>
          ))}
        </select>
      )}
      <input
        type="text"
        ref={lengthLimit(2000)}
        enterkeyhint="send"
        aria-label="Table talk"
        placeholder={rolls ? `${verb}, or /roll 2d6` : verb}
        value={said.text}
        onInput={enter("text")}
      />
      <button class="bare" aria-label={verb}>
        <Icon name="send" />
      </button>
    </form>
  );
}

/** Words meant for one seat are never taken for a roll, which everyone would see. */
function commandFor(text: string, to: string) {
  if (to) return { type: "whisper", to, text };
  const notation = ROLL.exec(text)?.[1];
  return notation ? { type: "roll_freely", notation } : { type: "narrate", text };
}
