// Creating a character from the few keys that its ruleset needs, and letting it fill in the rest.

import { players } from "../app/presence";
import type { Session } from "../app/session";
import type { Draft } from "./draft";
import { openEditor } from "./editor";
import { enlistCommand, lookUp, tryCommand, tryLookUp } from "./requests";

const NEW_SEAT = "A new player";
const NO_SEAT = "GM";

export function createCharacter(session: Session) {
  const load = async () => {
    const forms = await lookUp(session.seat, { type: "get_forms" }, "forms");
    const identityFields = session.you.role === "gm" ? ownerFields(session) : {};
    const values = { portrait: null, identity: { name: "" }, sheet: {} };
    return forms && { schema: forms.written_sheet, known: forms.known, identityFields, values };
  };
  const send = (draft: Draft) => create(session, draft);
  openEditor(session, { key: "", title: "New character", verb: "Create", load, send });
}

/** The GM also says whose it is. The first player who has nobody to play is the likeliest. */
function ownerFields(session: Session) {
  const seats = players(session).map(({ name }) => name);
  const busy = new Set(Object.values(session.live.cards).map(({ player }) => player));
  const idle = seats.find((seat) => !busy.has(seat));
  const choices = [...seats, NEW_SEAT, NO_SEAT];
  return {
    player: { title: "Played by", enum: choices, verbatim: true, default: idle ?? NO_SEAT },
    side: { enum: ["party", "foes"], default: "party" },
  };
}

async function create({ seat }: Session, { portrait, identity, sheet }: Draft) {
  const filled = await tryLookUp(seat, { type: "fill_in", written: sheet.value }, "fresh_sheet");
  if (filled.type === "refused") return sheet.refuse(filled.message);
  const { name, player, side } = identity.value;
  const character = { name, sheet: filled.sheet, portrait: portrait.picture };
  const whose = player === NEW_SEAT ? name : player;
  const recruit = { ...character, side, player: whose === NO_SEAT ? null : whose };
  const response = await (side
    ? seat.request({ type: "manage", command: enlistCommand(seat, [recruit]) })
    : tryCommand(seat, { type: "create_character", ...character }));
  return response.type !== "refused" || identity.refuse(response.message);
}
