// Written by schemas/generate.py. Do not edit.

export type Add = { type: "add"; recruits: Recruit[] };
export type AddCondition = { type: "add_condition"; combatant: string; name: string; lasts?: "rounds" | "ticks" | "until_acts" | "until_removed"; length?: number; until_acts?: string | null };
export type Answer = { type: "answer"; prompt: string; reply: string; text?: string; number?: number; target?: string | null };
/** The picture under a grid, whose top left corner is at the picture's pixel (`x`, `y`). Only the GM is shown it, since its id fetches the whole picture. */
export type Backdrop = { picture: string; pixels_per_square: number; x?: number; y?: number };
export type Begin = { type: "begin" };
export type CallWave = { type: "call_wave"; name: string };
export type Command = Add | AddCondition | Answer | Begin | CallWave | Correct | CreateCharacter | DeclineUndo | DropWave | EditGrid | EditSheet | End | EndCondition | FreshDice | GrantBonus | HandOver | HoldWave | Improvise | Narrate | Open | OrderGroup | PaintFog | PassTime | Pause | PlayOn | Put | Redo | Remove | Rename | ResizeGrid | Rewind | RollFreely | Salt | SetBackdrop | SetBoard | SetFog | SetGauge | SetNotes | SetPace | SetPortrait | SetSecrecy | SetTimeout | Undo | UseDoor | Whisper;
/** Put right what an old commit got wrong, by rulings on the present and with no rewind. `action` is that of one of the commit's lines. With none, the whole commit is meant. */
export type Correct = { type: "correct"; cites: number; reason: string; rulings?: (AddCondition | EndCondition | Put | SetGauge)[]; action?: string | null };
/** A new member of the party, for whoever sends this to play. */
export type CreateCharacter = { type: "create_character"; name: string; sheet: unknown; size?: number; portrait?: string | null };
export type DeclineUndo = { type: "decline_undo"; seat: string };
export type Door = { along: [number, number, number, number]; open?: boolean };
export type DropWave = { type: "drop_wave"; name: string };
/** One stroke: erase these, as the view gives them, and then draw those. */
export type EditGrid = { type: "edit_grid"; draw?: Features; erase?: Features };
/** A whole sheet in place of the one at `revision`. It is stale if that has changed since. */
export type EditSheet = { type: "edit_sheet"; combatant: string; sheet: unknown; revision: number };
export type End = { type: "end" };
export type EndCondition = { type: "end_condition"; combatant: string; name: string };
/** Some of what is drawn on a grid. */
export type Features = { walls?: [number, number, number, number][]; doors?: Door[]; difficult?: [number, number][] };
/** A row has `.` for each square that is revealed, and `#` or nothing for the rest. */
export type Fog = { sight_ft?: number; rows?: string[] };
export type FreshDice = { type: "fresh_dice" };
/** A number from 0 up to its maximum, if it has one. An empty `vital` gauge is a fall. */
export type Gauge = { label: string; value: number; maximum: number | null; vital?: boolean; singular?: string | null };
export type GrantBonus = { type: "grant_bonus"; combatant: string; purpose: string; label: string; value: number };
export type Grid = { type: "grid"; width: number; height: number; walls?: [number, number, number, number][]; doors?: Door[]; difficult?: [number, number][]; backdrop?: Backdrop | null };
/** Give a combatant to a seat (an empty name is the GM), and say whether a bot plays it. */
export type HandOver = { type: "hand_over"; combatant: string; player?: string | null; bot?: boolean };
/** Add to a wave in reserve, or start one: new recruits, or combatants who leave the fight. */
export type HoldWave = { type: "hold_wave"; name: string; recruits?: Recruit[]; combatants?: string[] };
/** Add a creature from the few numbers that a GM can make up on the spot. */
export type Improvise = { type: "improvise"; name: string; hp: number; ac: number; attack_bonus?: number; damage?: string; side?: "foes" | "party"; presence?: "hidden" | "shown" | "unlocated"; place?: [number, number] | string | null };
export type Narrate = { type: "narrate"; text: string };
/** The first command of an encounter: an encounter file, with every reference filled in. */
export type Open = { type: "open"; ruleset: string; title: string; options: unknown; board?: Grid | Zones | null; recruits?: Recruit[]; waves?: Wave[]; notes?: string; fog?: Fog | null };
/** Several commands as one commit: all of them, in order, or none. */
export type OrderGroup = { type: "order_group"; orders: unknown[] };
export type PaintFog = { type: "paint_fog"; covered: boolean; boxes: [number, number, number, number][] };
/** One round goes by, in a game with no clock of its own. */
export type PassTime = { type: "pass_time" };
export type Pause = { type: "pause" };
/** Let the rules go on from where a rewind stopped them. */
export type PlayOn = { type: "play_on" };
export type Put = { type: "put"; combatant: string; place: [number, number] | string };
/** A combatant about to join. Gauges that it does not bring start as its sheet says. */
export type Recruit = { name: string; side: "foes" | "party"; sheet: unknown; player?: string | null; place?: [number, number] | string | null; size?: number; secrecy?: Secrecy | null; gauges?: { [key: string]: Gauge }; conditions?: string[]; portrait?: string | null };
export type Redo = { type: "redo" };
export type Remove = { type: "remove"; combatant: string };
export type Rename = { type: "rename"; combatant: string; name: string };
/** The top left corner stays where it is. */
export type ResizeGrid = { type: "resize_grid"; width: number; height: number };
/** With `last_step`, it is stale unless that commit is still the last command of anyone's. */
export type Rewind = { type: "rewind"; to: number; fresh_dice?: boolean; reason?: string; last_step?: number | null };
export type RollFreely = { type: "roll_freely"; notation: string; secret?: boolean };
/** A player's share of the dice, which counts if it comes before the epoch's first roll. */
export type Salt = { type: "salt"; pledge: string; salt: string };
/** What those who do not control a combatant may know of it. Though clients are sent it, it refuses unknown keys: a misspelt one would give a secret away. */
export type Secrecy = { presence?: "hidden" | "shown" | "unlocated"; alias?: string | null; health?: "exact" | "unshown" | "words" };
export type SetBackdrop = { type: "set_backdrop"; backdrop: Backdrop | null };
/** Make, replace or remove the board. Whoever has no place on the new one is found one. `renamed` maps zones' old names to their new, so that those in them stay there. */
export type SetBoard = { type: "set_board"; board: Grid | Zones | null; renamed?: { [key: string]: string } };
/** New fog covers everything. What the party sees within `sight_ft` is revealed as it goes. */
export type SetFog = { type: "set_fog"; on: boolean; sight_ft?: number };
/** Set a gauge `to` the value, `add` or `subtract` it, or make it the `maximum`. */
export type SetGauge = { type: "set_gauge"; combatant: string; gauge: string; value: number; how?: "add" | "maximum" | "subtract" | "to" };
/** The GM's private notes on the encounter. With `replaces`, it is stale unless the notes still read so. */
export type SetNotes = { type: "set_notes"; text: string; replaces?: string | null };
export type SetPace = { type: "set_pace"; period_ms: number };
export type SetPortrait = { type: "set_portrait"; combatant: string; portrait: string | null };
/** What is left out stays as it is. An empty alias removes the alias. */
export type SetSecrecy = { type: "set_secrecy"; combatant: string; presence?: "hidden" | "shown" | "unlocated" | null; health?: "exact" | "unshown" | "words" | null; alias?: string | null };
/** How long the table waits for a player before taking their default. 0 is for ever. */
export type SetTimeout = { type: "set_timeout"; seconds: number };
/** Take back the last command that a person gave, with all that followed from it. From a player it is their own last command, and a request if it needs the GM's agreement. With `last_step`, it is stale unless that commit is the command that it would take back. */
export type Undo = { type: "undo"; fresh_dice?: boolean; reason?: string; last_step?: number | null };
/** The GM can work any door, and a player one that their character stands at. */
export type UseDoor = { type: "use_door"; door: number; open: boolean };
/** Reinforcements in reserve, which only the GM knows of. */
export type Wave = { name: string; recruits: Recruit[] };
/** Words for one seat. The GM reads every whisper. */
export type Whisper = { type: "whisper"; to: string; text: string };
/** A border goes both ways, whichever of its two zones lists it. */
export type Zone = { name: string; neighbours?: string[] };
export type Zones = { type: "zones"; zones: Zone[] };
