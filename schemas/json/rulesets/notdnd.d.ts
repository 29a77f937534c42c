// Written by schemas/generate.py. Do not edit.

/** A skill that needs no more asking for one kind of roll (ND-6). */
export type Accepted = { skill: string; for: string };
/** The events from here to the next mark, or the end of the commit, belong to this action. */
export type ActionMarked = { type: "action_marked"; action: ActionRef | null };
/** An action, or a part of one: a single blow of several, or an area's work on one victim. `path` has its key last, after the keys of whatever it is a part of. It is done `by` a combatant, and is `ruled` while the GM is deciding it. No view shows any of this. */
export type ActionRef = { path: string[]; by: string | null; ruled: boolean };
/** Whoever sits in a seat. A player controls the combatants that name their seat. */
export type Actor = { role: "gm" | "player" | "spectator"; seat: string };
export type Add = { type: "add"; recruits: Recruit[] };
export type AddCondition = { type: "add_condition"; combatant: string; name: string; lasts?: "rounds" | "ticks" | "until_acts" | "until_removed"; length?: number; until_acts?: string | null };
export type Answer = { type: "answer"; prompt: string; reply: string; text?: string; number?: number; target?: string | null };
/** What an effect would cover, for a map to show while it is aimed. A burst is centred on what is picked, and `size_ft` is its radius. A cone or a line starts at the combatant `origin` and runs `size_ft` towards what is picked. */
export type Area = { shape: "burst" | "cone" | "line"; size_ft: number; origin: string | null; width_ft: number };
/** A listed `bonus` stands in place of the ability's modifier. */
export type Attack = { name: string; damage: string; ability?: "charisma" | "constitution" | "dexterity" | "intelligence" | "strength" | "wisdom"; bonus?: number | null; style?: "melee" | "ranged" | "spell" };
/** Let one character, or else the whole party, take a level. */
export type AwardLevel = { type: "award_level"; combatant?: string | null };
/** The picture under a grid, whose top left corner is at the picture's pixel (`x`, `y`). Only the GM is shown it, since its id fetches the whole picture. */
export type Backdrop = { picture: string; pixels_per_square: number; x?: number; y?: number };
export type BackdropSet = { type: "backdrop_set"; backdrop: Backdrop | null };
/** A skill that counts on a roll, and the commit in which it came to. */
export type Backing = { skill: string; seq: number };
export type Began = { type: "began" };
export type Begin = { type: "begin" };
/** Another board, or none, and where everyone stands on it. Any fog now covers all of a grid. */
export type BoardSet = { type: "board_set"; board: Grid | Zones | null; places: { [key: string]: [number, number] | string }; waves: { [key: string]: ([number, number] | string | null)[] } };
/** The GM's addition to the next roll with this purpose. */
export type Bonus = { label: string; value: number; purpose: string; seq: number };
export type BonusGranted = { type: "bonus_granted"; combatant: string; bonus: Bonus };
export type BonusesSpent = { type: "bonuses_spent"; combatant: string; purpose: string };
/** Call for a roll that nobody typed a declaration for. With no combatant, the whole party's. */
export type Call = { type: "call"; combatant?: string | null; save?: boolean; text?: string; ability?: "charisma" | "constitution" | "dexterity" | "intelligence" | "strength" | "wisdom" | null; dc?: number | null; other_dc?: number | null; failure?: string; damage?: string };
/** Call for a roll on a declaration, or change the terms of one that has yet to be made. */
export type CallFor = { type: "call_for"; number: number; ability?: "charisma" | "constitution" | "dexterity" | "intelligence" | "strength" | "wisdom" | null; dc?: number | null; other_dc?: number | null; failure?: string; damage?: string };
export type CallWave = { type: "call_wave"; name: string };
/** New checks, which take the place of the declaration or check numbered `replaces`. */
export type Called = { type: "called"; checks: Check[]; replaces: number | null; whole_party: boolean };
/** A roll that has been called for and not yet made. */
export type Check = { number: number; combatant: string; deed: Deed; ability: "charisma" | "constitution" | "dexterity" | "intelligence" | "strength" | "wisdom" | null; dc: number; stakes: Stakes; backing: Backing[]; suggested: string[]; refused: string[]; action: ActionRef | null };
/** One thing to pick. Once picked, its own fields join the form. */
export type Choice = { value: boolean | number | string | null; label: string; fields: (ChoiceField | ChoicesField | CombatantField | FacesField | NumberField | PlaceField | TextField)[] };
export type ChoiceField = { kind: "choice"; name: string; label: string; choices: Choice[]; default: boolean | number | string | null };
export type ChoicesField = { kind: "choices"; name: string; label: string; choices: Choice[]; default: string[]; most: number | null };
/** `player` is the seat that controls it; with none it is the GM's. `revision` is the commit that last changed its sheet, or 0. */
export type Combatant = { id: string; name: string; side: "foes" | "party"; sheet: Sheet; gauges: { [key: string]: Gauge }; player: string | null; place: [number, number] | string | null; size: number; secrecy: Secrecy; conditions: Condition[]; bonuses: Bonus[]; down: boolean; in_sight: boolean; bot: boolean; portrait: string | null; revision: number };
/** `among` is null when any card of the view will do. */
export type CombatantField = { kind: "combatant"; name: string; label: string; default: string; among: string[] | null; area: Area | null };
export type Command = Add | AddCondition | Answer | AwardLevel | Begin | Call | CallFor | CallWave | Correct | CreateCharacter | Declare | DeclineUndo | DropWave | EditGrid | EditSheet | End | EndCondition | Exploit | FreshDice | GrantBonus | HandOver | HoldWave | Improvise | Learn | LevelUp | Move | Narrate | OneOff | Open | OrderGroup | PaintFog | PassTime | Pause | PlayOn | Put | Redo | Remove | Rename | ResizeGrid | Rest | Revoke | Rewind | Roll | RollFreely | Salt | SetBackdrop | SetBoard | SetFog | SetGauge | SetNotes | SetPace | SetPortrait | SetSecrecy | SetTimeout | Settle | Strike | Suggest | Threaten | Undo | Use | UseDoor | Whisper | Withdraw;
/** One line of a log. `previous` is the SHA-256 of the line before, as it was stored. */
export type Commit = { format: number; seq: number; cause: "bot" | "pace" | "person" | "rules" | "timeout"; by: Actor | null; id: string | null; command: unknown; faces: number[]; at_ms: number; nonce: string; events: (ActionMarked | BackdropSet | Began | BoardSet | BonusGranted | BonusesSpent | Called | ConditionAdded | ConditionEnded | Corrected | Declared | DiceDrawn | DoorUsed | Dropped | Ended | Explored | FogPainted | FogSet | Forked | GaugeChanged | GaugeSet | GridEdited | GridResized | HandedOver | Joined | KeyPledged | KeyRevealed | Left | LevelAwarded | LevelledUp | Moved | Narrated | NotesSet | Opened | Overcome | PaceSet | Placed | PlayedOn | PortraitSet | PromptClosed | Prompted | Renamed | Rested | Rewound | Rolled | RolledFreely | Ruled | Salted | SecrecyChanged | Settled | SheetChanged | SheetEdited | SidesDown | SightChanged | SkillDeclined | SkillExplained | SkillJudged | SkillLearnt | SkillProposed | SkillQuestioned | SkillRevoked | Suggested | Tended | TimePassed | TimeoutSet | UndoAsked | UndoDeclined | WaveHeld | WaveReleased | Whispered)[]; previous: string };
/** It ends at a time, or as a combatant next acts, or when it is removed (ALL-4). */
export type Condition = { name: string; ends_at: number | null; until_acts: string | null; source: string | null; seq: number | null };
/** It replaces any condition of the same name. */
export type ConditionAdded = { type: "condition_added"; combatant: string; condition: Condition };
export type ConditionEnded = { type: "condition_ended"; combatant: string; name: string };
/** Put right what an old commit got wrong, by rulings on the present and with no rewind. `action` is that of one of the commit's lines. With none, the whole commit is meant. */
export type Correct = { type: "correct"; cites: number; reason: string; rulings?: (AddCondition | EndCondition | Put | SetGauge)[]; action?: string | null };
/** The rest of this commit puts right, for these combatants, the commit that it `cites`. With an `action`, it puts right only that one, whichever commits its work lies in. */
export type Corrected = { type: "corrected"; cites: number; reason: string; combatants: string[]; action: string | null };
/** A new member of the party, for whoever sends this to play. */
export type CreateCharacter = { type: "create_character"; name: string; sheet: Sheet; size?: number; portrait?: string | null };
/** A deed that waits for the GM (ND-1). */
export type Declaration = { number: number; combatant: string; deed: Deed; action: ActionRef | null };
export type Declare = { type: "declare"; combatant: string; text?: string };
export type Declared = { type: "declared"; declaration: Declaration };
export type DeclineUndo = { type: "decline_undo"; seat: string };
/** What a character is trying to do, with all that success brings copied in. `name` is the player's words, or the attack, opening, power or threat. `target` is whom it is aimed at, or whom the threat comes from. `spends` is the gauge that it takes a use from. The next four keys are a one-off's. `known_as` is a `name` on a foe's sheet, as players know it. */
export type Deed = { verb: "attack" | "defend" | "do" | "exploit" | "move" | "resist" | "use"; name: string; target: string | null; place: [number, number] | string | null; ability: "charisma" | "constitution" | "dexterity" | "intelligence" | "strength" | "wisdom" | null; bonus: number | null; style: "melee" | "ranged" | "spell" | null; harm: string | null; spends: string | null; heals: string | null; condition: string | null; lasts_rounds: number; takes_rounds: number; known_as: string };
/** Every die of the commit, in order. The first that an epoch rolls closes it to salts. */
export type DiceDrawn = { type: "dice_drawn"; draws: Draw[] };
/** One die as it fell. A Fudge die shows -1, 0 or 1. A die not `kept` adds nothing. */
export type Die = { sides: "F" | number; face: number; source: "entered" | "overridden" | "rolled"; kept: boolean };
export type Door = { along: [number, number, number, number]; open?: boolean };
export type DoorUsed = { type: "door_used"; door: number; open: boolean };
export type Draw = [string, string, "F" | number, number, "entered" | "overridden" | "rolled"];
export type DropWave = { type: "drop_wave"; name: string };
/** A declaration or check came to nothing. It is `moot` if its people or place have gone. */
export type Dropped = { type: "dropped"; number: number; why: "called_off" | "moot" | "withdrawn" };
/** One stroke: erase these, as the view gives them, and then draw those. */
export type EditGrid = { type: "edit_grid"; draw?: Features; erase?: Features };
/** A whole sheet in place of the one at `revision`. It is stale if that has changed since. */
export type EditSheet = { type: "edit_sheet"; combatant: string; sheet: Sheet; revision: number };
export type End = { type: "end" };
export type EndCondition = { type: "end_condition"; combatant: string; name: string };
export type Ended = { type: "ended" };
export type Exploit = { type: "exploit"; combatant: string; opening: string; target: string };
/** The party saw these squares, which the fog had covered. */
export type Explored = { type: "explored"; boxes: [number, number, number, number][] };
/** Physical dice. The value goes beside the command, as the frame's `faces`. */
export type FacesField = { kind: "faces"; name: string; label: string; default: number[] };
/** Some of what is drawn on a grid. */
export type Features = { walls?: [number, number, number, number][]; doors?: Door[]; difficult?: [number, number][] };
/** A row has `.` for each square that is revealed, and `#` or nothing for the rest. */
export type Fog = { sight_ft?: number; rows?: string[] };
export type FogPainted = { type: "fog_painted"; covered: boolean; boxes: [number, number, number, number][] };
export type FogSet = { type: "fog_set"; on: boolean; sight_ft: number };
/** The commits before this one are copies from another encounter, which has its own future. */
export type Forked = { type: "forked"; encounter: string; midway: boolean };
export type FreshDice = { type: "fresh_dice" };
/** A number from 0 up to its maximum, if it has one. An empty `vital` gauge is a fall. */
export type Gauge = { label: string; value: number; maximum: number | null; vital?: boolean; singular?: string | null };
/** A gauge lost or gained `amount`, as far as it could, and now stands at `value`. `source` is the combatant whose doing it was. It threw any dice, unless a `roller` is named. */
export type GaugeChanged = { type: "gauge_changed"; combatant: string; gauge: string; lost: boolean; amount: Total; value: number; source: string | null; roller: string | null };
/** A gauge is new, or has a new value or maximum outright. */
export type GaugeSet = { type: "gauge_set"; combatant: string; gauge: string; to: Gauge };
export type GrantBonus = { type: "grant_bonus"; combatant: string; purpose: string; label: string; value: number };
export type Grid = { type: "grid"; width: number; height: number; walls?: [number, number, number, number][]; doors?: Door[]; difficult?: [number, number][]; backdrop?: Backdrop | null };
/** Only what changed. The erasing comes first. */
export type GridEdited = { type: "grid_edited"; drawn: Features; erased: Features };
export type GridResized = { type: "grid_resized"; width: number; height: number };
/** Give a combatant to a seat (an empty name is the GM), and say whether a bot plays it. */
export type HandOver = { type: "hand_over"; combatant: string; player?: string | null; bot?: boolean };
export type HandedOver = { type: "handed_over"; combatant: string; player: string | null; bot: boolean };
/** Add to a wave in reserve, or start one: new recruits, or combatants who leave the fight. */
export type HoldWave = { type: "hold_wave"; name: string; recruits?: Recruit[]; combatants?: string[] };
/** Add a creature from the few numbers that a GM can make up on the spot. */
export type Improvise = { type: "improvise"; name: string; hp: number; ac: number; attack_bonus?: number; damage?: string; side?: "foes" | "party"; presence?: "hidden" | "shown" | "unlocated"; place?: [number, number] | string | null };
export type Joined = { type: "joined"; combatant: Combatant };
/** A new dice epoch, bound to a key by the key's SHA-256. */
export type KeyPledged = { type: "key_pledged"; epoch: number; pledge: string };
export type KeyRevealed = { type: "key_revealed"; epoch: number; key: string };
export type Learn = { type: "learn"; combatant: string; skill: string };
export type Left = { type: "left"; combatant: string };
export type LevelAwarded = { type: "level_awarded"; combatant: string };
export type LevelUp = { type: "level_up"; combatant: string };
export type LevelledUp = { type: "levelled_up"; combatant: string; level: number; hp: Total };
export type Move = { type: "move"; combatant: string; place: [number, number] | string };
/** Everyone who moved at one moment, and where each now stands. */
export type Moved = { type: "moved"; places: { [key: string]: [number, number] | string } };
export type Narrate = { type: "narrate"; text: string };
export type Narrated = { type: "narrated"; seat: string; text: string };
export type NotesSet = { type: "notes_set"; text: string };
export type NumberField = { kind: "number"; name: string; label: string; default: number; minimum: number; maximum: number };
/** A deed that is on no sheet, with the ability and the effect that its player proposes (ALL-6). A `condition` of 0 `lasts_rounds` stays until it is removed. */
export type OneOff = { type: "one_off"; combatant: string; name: string; target: string; ability?: "charisma" | "constitution" | "dexterity" | "intelligence" | "strength" | "wisdom"; takes_rounds?: number; damage?: string; heals?: string; condition?: string; lasts_rounds?: number };
/** The first command of an encounter: an encounter file, with every reference filled in. */
export type Open = { type: "open"; ruleset: string; title: string; options: Options; board?: Grid | Zones | null; recruits?: Recruit[]; waves?: Wave[]; notes?: string; fog?: Fog | null };
export type Opened = { type: "opened"; ruleset: string; title: string; options: Options; board: Grid | Zones | null };
/** A way to beat a foe without hitting it. Success deals `harm`, or with none overcomes it. */
export type Opening = { name: string; ability: "charisma" | "constitution" | "dexterity" | "intelligence" | "strength" | "wisdom"; dc: number; failure?: string; damage?: string | null; harm?: string | null };
export type Options = { defence_base?: number; short_rest_percent?: number };
/** Several commands as one commit: all of them, in order, or none. */
export type OrderGroup = { type: "order_group"; orders: (AddCondition | Answer | AwardLevel | Call | CallFor | Declare | EditSheet | EndCondition | Exploit | GrantBonus | HandOver | Learn | LevelUp | Move | OneOff | Put | Remove | Rename | ResizeGrid | Rest | Revoke | Roll | SetBackdrop | SetGauge | SetPortrait | SetSecrecy | Settle | Strike | Suggest | Threaten | Use | Withdraw)[] };
export type Overcome = { type: "overcome"; combatant: string };
/** No period is a pause. */
export type PaceSet = { type: "pace_set"; period_ms: number | null };
export type PaintFog = { type: "paint_fog"; covered: boolean; boxes: [number, number, number, number][] };
/** One round goes by, in a game with no clock of its own. */
export type PassTime = { type: "pass_time" };
export type Pause = { type: "pause" };
export type PlaceField = { kind: "place"; name: string; label: string; default: [number, number] | string; area: Area | null };
/** Put somewhere at a stroke, with no squares between. */
export type Placed = { type: "placed"; combatant: string; place: [number, number] | string };
/** Let the rules go on from where a rewind stopped them. */
export type PlayOn = { type: "play_on" };
export type PlayedOn = { type: "played_on" };
export type PortraitSet = { type: "portrait_set"; combatant: string; portrait: string | null };
/** A class ability (ND-11). It attacks, or heals, or does what the GM says. */
export type Power = { name: string; uses?: number; text?: string; damage?: string | null; heals?: string | null; ability?: "charisma" | "constitution" | "dexterity" | "intelligence" | "strength" | "wisdom"; style?: "melee" | "ranged" | "spell" };
/** A question for whoever controls `combatant`, or for the GM when there is none. `resume` is all that the ruleset needs to go on. A prompt that `holds` keeps the table waiting. Its answer goes on with the `action` that asked it. */
export type Prompt = { id: string; combatant: string | null; question: string; replies: Reply[]; default: string; resume: Proposal | Suggestion; rule: string; holds: boolean; action: ActionRef | null };
/** No reply means that the question was withdrawn. */
export type PromptClosed = { type: "prompt_closed"; prompt: string; reply: string | null };
export type Prompted = { type: "prompted"; prompt: Prompt };
/** A made-up skill that waits for the GM's approval (ND-13). */
export type Proposal = { type: "proposal"; combatant: string; skill: string };
export type Put = { type: "put"; combatant: string; place: [number, number] | string };
/** A combatant about to join. Gauges that it does not bring start as its sheet says. */
export type Recruit = { name: string; side: "foes" | "party"; sheet: Sheet; player?: string | null; place?: [number, number] | string | null; size?: number; secrecy?: Secrecy | null; gauges?: { [key: string]: Gauge }; conditions?: string[]; portrait?: string | null };
export type Redo = { type: "redo" };
export type Remove = { type: "remove"; combatant: string };
export type Rename = { type: "rename"; combatant: string; name: string };
export type Renamed = { type: "renamed"; combatant: string; name: string };
/** One way to answer. Its fields may be named `text`, `number`, `target` or `faces`. */
export type Reply = { key: string; label: string; fields: (ChoiceField | ChoicesField | CombatantField | FacesField | NumberField | PlaceField | TextField)[]; weight: number };
/** The top left corner stays where it is. */
export type ResizeGrid = { type: "resize_grid"; width: number; height: number };
export type Rest = { type: "rest"; length: "long" | "short" };
export type Rested = { type: "rested"; length: "long" | "short" };
/** The GM wants to be asked about a skill again. */
export type Revoke = { type: "revoke"; combatant: string; skill: string };
/** With `last_step`, it is stale unless that commit is still the last command of anyone's. */
export type Rewind = { type: "rewind"; to: number; fresh_dice?: boolean; reason?: string; last_step?: number | null };
/** A marker: the fight is now as it was at `to`, `midway` if the rules had more to do there. `asked_by` is the seat whose request it grants. `dice_changed` says that an epoch has ended since `to`, so that the rolls which followed it will not repeat. */
export type Rewound = { type: "rewound"; to: number; how: "redo" | "rewind" | "undo"; midway: boolean; reason: string; asked_by: string | null; dice_changed: boolean };
export type Roll = { type: "roll"; number: number };
export type RollFreely = { type: "roll_freely"; notation: string; secret?: boolean };
export type Rolled = { type: "rolled"; number: number; total: Total; succeeded: boolean };
export type RolledFreely = { type: "rolled_freely"; seat: string; notation: string; total: Total; secret: boolean };
/** The GM rules in this commit, or acts for a player (ALL-3). Its marks say on which actions. */
export type Ruled = { type: "ruled" };
/** A player's share of the dice, which counts if it comes before the epoch's first roll. */
export type Salt = { type: "salt"; pledge: string; salt: string };
export type Salted = { type: "salted"; seat: string; salt: string };
/** Something that a foe does which calls for a save at its listed DC (ND-9). */
export type Save = { name: string; ability: "charisma" | "constitution" | "dexterity" | "intelligence" | "strength" | "wisdom"; dc: number; failure?: string; damage?: string | null; everyone?: boolean };
export type Scores = { strength?: number; dexterity?: number; constitution?: number; intelligence?: number; wisdom?: number; charisma?: number };
/** What those who do not control a combatant may know of it. Though clients are sent it, it refuses unknown keys: a misspelt one would give a secret away. */
export type Secrecy = { presence?: "hidden" | "shown" | "unlocated"; alias?: string | null; health?: "exact" | "unshown" | "words" };
export type SecrecyChanged = { type: "secrecy_changed"; combatant: string; secrecy: Secrecy };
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
/** The GM says what comes of a declaration, with no roll. */
export type Settle = { type: "settle"; number: number; succeeds?: boolean; text?: string };
export type Settled = { type: "settled"; number: number; succeeded: boolean; text: string };
/** `skills` come from class and level, and `background` ones from anywhere else. */
export type Sheet = { hp: number; ac?: number; class?: "cleric" | "fighter" | "rogue" | "wizard" | null; level?: number; levels_due?: number; hit_die?: number | null; scores?: Scores; skills?: string[]; background?: string[]; accepted?: Accepted[]; attacks?: Attack[]; multiattack?: string[]; powers?: Power[]; saves?: Save[]; openings?: Opening[]; traits?: Trait[] };
export type SheetChanged = { type: "sheet_changed"; combatant: string; sheet: Sheet };
/** Changed by a person, not by a rule. */
export type SheetEdited = { type: "sheet_edited"; combatant: string; sheet: Sheet; seat: string };
/** The sides with nobody left standing, whenever that changes (ALL-9). */
export type SidesDown = { type: "sides_down"; sides: ("foes" | "party")[] };
/** The party's view of a foe opened or closed. */
export type SightChanged = { type: "sight_changed"; combatant: string; in_sight: boolean };
export type SkillDeclined = { type: "skill_declined"; combatant: string; skill: string };
export type SkillExplained = { type: "skill_explained"; combatant: string; skill: string; text: string };
/** `already` is a yes that the GM gave on an earlier roll of this kind. */
export type SkillJudged = { type: "skill_judged"; number: number; skill: string; verdict: "already" | "always" | "no" | "yes" };
export type SkillLearnt = { type: "skill_learnt"; combatant: string; skill: string };
export type SkillProposed = { type: "skill_proposed"; combatant: string; skill: string };
export type SkillQuestioned = { type: "skill_questioned"; combatant: string; skill: string };
export type SkillRevoked = { type: "skill_revoked"; combatant: string; skill: string };
/** What failure brings (ND-4). */
export type Stakes = { failure: string; damage: string | null };
export type Strike = { type: "attack"; combatant: string; attack: string; target: string };
/** All the skills that the player now wants on this roll (ND-5). */
export type Suggest = { type: "suggest"; number: number; skills: string[] };
/** The skills now wanted on a check. Any others no longer count on it. */
export type Suggested = { type: "suggested"; number: number; skills: string[] };
/** A skill under discussion for a check (ND-6). */
export type Suggestion = { type: "suggestion"; number: number; skill: string };
export type Tended = { type: "tended"; combatant: string; power: string; target: string };
/** One part of a sum: the rule that adds it, the commit that caused it, the dice behind it. */
export type Term = { label: string; value: number; rule: string; seq: number | null; dice: Die[] };
export type TextField = { kind: "text"; name: string; label: string; default: string; suggestions: string[] };
/** A foe's attack or save, against one character or else the whole party (ND-10). */
export type Threaten = { type: "threaten"; combatant: string; threat: string; target?: string | null; reveal?: boolean };
export type TimePassed = { type: "time_passed"; now: number };
export type TimeoutSet = { type: "timeout_set"; seconds: number };
/** A computed number. Its terms always add up to its value. */
export type Total = { value: number; terms: Term[] };
/** Something that the GM plays by hand. */
export type Trait = { name: string; text: string };
/** Take back the last command that a person gave, with all that followed from it. From a player it is their own last command, and a request if it needs the GM's agreement. With `last_step`, it is stale unless that commit is the command that it would take back. */
export type Undo = { type: "undo"; fresh_dice?: boolean; reason?: string; last_step?: number | null };
export type UndoAsked = { type: "undo_asked"; seat: string; to: number; reason: string };
export type UndoDeclined = { type: "undo_declined"; seat: string };
export type Use = { type: "use"; combatant: string; power: string; target?: string | null };
/** The GM can work any door, and a player one that their character stands at. */
export type UseDoor = { type: "use_door"; door: number; open: boolean };
/** Reinforcements in reserve, which only the GM knows of. */
export type Wave = { name: string; recruits: Recruit[] };
/** These join the wave of that name in reserve. */
export type WaveHeld = { type: "wave_held"; wave: Wave };
/** A wave is in reserve no longer. If it `arrives`, its members join in this commit. */
export type WaveReleased = { type: "wave_released"; name: string; arrives: boolean };
/** Words for one seat. The GM reads every whisper. */
export type Whisper = { type: "whisper"; to: string; text: string };
export type Whispered = { type: "whispered"; seat: string; to: string; text: string };
export type Withdraw = { type: "withdraw"; number: number };
/** A border goes both ways, whichever of its two zones lists it. */
export type Zone = { name: string; neighbours?: string[] };
export type Zones = { type: "zones"; zones: Zone[] };
