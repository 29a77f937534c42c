// The creatures that were found in a file, to tick for the fight.

import type { CreaturesFound, Sighting } from "frames";
import { players } from "../../app/presence";
import type { Page } from "../../app/session";
import { Form } from "../../ui/controls";
import { withText } from "../../ui/events";
import { counted } from "../../ui/wording";
import { attacksInBrief } from "../bestiary/attack-summary";
import type { ImportState } from "./import-state";
import { clashChoice, clashing, comparison } from "./name-clashes";
import { footer, warnings } from "./notices";

const MOST_SHOWN = 200;
const FEW = 8;

export function creatures(page: Page, importing: ImportState, found: CreaturesFound) {
  const { summoned, sought } = importing;
  const all = [...found.creatures.entries()];
  const matching = all.filter(([, { name }]) => name.toLowerCase().includes(sought.toLowerCase()));
  const shown = matching.slice(0, MOST_SHOWN);
  const isAll = shown.length > 0 && shown.every(([row]) => summoned.has(row));
  const tickAll = () => {
    for (const [row, { side }] of shown) {
      if (isAll) summoned.delete(row);
      else if (!summoned.has(row)) summoned.set(row, side);
    }
    page.redraw();
  };
  const search = (
    <input
      type="search"
      aria-label="Search the file"
      placeholder={`Search ${counted(all.length, "creature")}`}
      value={sought}
      onInput={withText((text) => {
        importing.sought = text;
        page.redraw();
      })}
      onKeyDown={(event: KeyboardEvent) => event.key === "Enter" && event.preventDefault()}
    />
  );
  const hidden = matching.length - shown.length;
  return (
    <Form class="sightings" onSubmit={() => importing.accept(page, found)}>
      {warnings(found.warnings)}
      {clashChoice(page, importing, found)}
      <div class="sifting">
        <label>
          <input type="checkbox" checked={isAll} onChange={tickAll} />
          Add to this fight
        </label>
        {all.length > FEW && search}
      </div>
      <ul aria-label="Creatures in the file">
        {shown.map(([row, sighting]) => line(page, importing, row, sighting))}
      </ul>
      {hidden > 0 && (
        <p class="empty">{`And ${hidden.toLocaleString("en")} more. Search to see them.`}</p>
      )}
      {footer(page, importing, "", verdict(importing, found))}
    </Form>
  );
}

function verdict({ summoned, onClash }: ImportState, found: CreaturesFound) {
  const { creatures } = found;
  const joining = [...summoned.keys()].reduce((sum, row) => sum + (creatures[row]?.count ?? 0), 0);
  if (!creatures[0]?.glance) return `Add ${joining} to the fight`;
  const clashes = clashing(found).length;
  const kept = creatures.length - (onClash === "skip" ? clashes : 0);
  const replacing = onClash === "replace" ? ` (replacing ${clashes.toLocaleString("en")})` : "";
  const keep = `Keep ${kept.toLocaleString("en")}${replacing}`;
  return joining ? `${keep}, and add ${joining} to the fight` : `${keep} in my bestiary`;
}

function line(
  page: Page,
  importing: ImportState,
  row: number,
  { name, count, side, glance, warning, namesake }: Sighting,
) {
  const { summoned } = importing;
  const joins = summoned.get(row);
  const summon = (as: string | undefined) => {
    if (as === "party" || as === "foes") summoned.set(row, as);
    else summoned.delete(row);
    page.redraw();
  };
  const onChange = () => summon(joins ? undefined : side);
  return (
    <li key={row}>
      <label>
        <input type="checkbox" checked={!!joins} onChange={onChange} />
        <strong>
          {name}
          {count > 1 && ` × ${count}`}
        </strong>
      </label>
      {glance && (
        <span>
          <small>HP </small>
          {glance.hp}
          <small> · AC </small>
          {glance.ac}
        </span>
      )}
      <select aria-label={`Side of ${name}`} value={joins ?? side} onInput={withText(summon)}>
        <option value="party">Party</option>
        <option value="foes">Foes</option>
      </select>
      {joins === "party" && playedBy(page, importing, row, name)}
      {glance && <small class="attacks">{attacksInBrief(glance)}</small>}
      {namesake && warnings([comparison(namesake)])}
      {warning && warnings([warning])}
    </li>
  );
}

/**
 * Without this, players who were invited first would see their characters get seats of their own.
 */
function playedBy(page: Page, { picked }: ImportState, row: number, name: string) {
  const seats = players(page).map((seat) => seat.name);
  if (seats.length === 0) return null;
  const onInput = withText((seat) => {
    picked.set(row, seat);
    page.redraw();
  });
  return (
    <label class="played-by">
      Played by
      <select aria-label={`${name} is played by`} value={picked.get(row) ?? ""} onInput={onInput}>
        <option value="">The file's player, or a new seat</option>
        {seats.map((seat) => (
          <option value={seat}>{seat}</option>
        ))}
      </select>
    </label>
  );
}
