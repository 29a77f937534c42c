// Written by schemas/generate.py. Do not edit.

/** Another action now, in the game's own way. */
export type ActAgain = { step: "act_again"; act_again: boolean; to?: "actor" | "proxy" | "self" | "source" | "target" | "victim"; if?: If | null };
export type Add = { type: "add"; recruits: Recruit[] };
/** `source` is the id of whoever causes it, such as the grappler or the one who is feared. */
export type AddCondition = { type: "add_condition"; combatant: string; name: string; lasts?: "rounds" | "ticks" | "until_acts" | "until_removed"; length?: number; until_acts?: string | null; source?: string };
/** A change to the spells that a creature has. It passes over those that it could not change. */
export type Alteration = { named?: string[]; tagged?: string[]; levels?: number[]; up_to_level?: string | null; takes?: "action" | "bonus" | "free" | "lair" | "legendary" | null; range_ft?: number | null; doubles?: "duration" | "range" | "target" | null; half?: boolean; uses?: string | null; tags?: string[]; if?: If | null };
export type Answer = { type: "answer"; prompt: string; reply: string; text?: string; number?: number; target?: string | null; place?: [number, number] | string | null };
/** A condition. With no end of its own it lasts as the definition does, or until removed. */
export type Apply = { step: "apply"; apply: Definition | string; lasts?: string | null; until?: "it_acts" | "its_turn_ends" | "its_turn_starts" | "this_turn_ends" | "you_act" | "your_turn_ends" | "your_turn_starts" | null; save_ends?: ("after_hit" | "attack" | "attack_rolled" | "attacked" | "begins" | "check" | "check_rolled" | "critical_hit" | "damage_dealt" | "damage_rolled" | "damaged" | "ends" | "enters" | "falls" | "fight_start" | "healed" | "hit" | "kill" | "long_rest" | "miss" | "moves" | "rest" | "save" | "save_failed" | "save_passed" | "save_rolled" | "targeted" | "touched" | "turn_end" | "turn_start" | "use" | "used" | "was_attacked" | "was_hit" | "was_missed" | "would_be_hit" | "would_die" | "would_fail_save" | "would_fall" | "would_miss" | "would_take_damage")[]; outlasts?: boolean; lasts_times?: string; while_down?: boolean; then?: (ActAgain | Apply | Ask | Attack | Change | Check | Deed | Delay | Drop | EffectDamage | EffectEnd | Gm | Group | Heal | Leave | MaxHp | Move | Pick | PickKind | PickNumber | PickWeapon | Regain | Reveal | RollValue | Save | Spend | Stabilise | Summon | Tally | Transform | UseAction)[]; to?: "actor" | "proxy" | "self" | "source" | "target" | "victim"; if?: If | null };
/** Squares on the map. Walls cut it off. */
export type Area = { shape: "burst" | "cone" | "cube" | "cylinder" | "line" | "wall"; size_ft: number; width_ft?: number; affects?: Who | null; extra_ft?: string | null; beyond_ft?: number; spreads?: boolean; through_walls?: boolean; bends?: boolean; shortens?: boolean; ring_ft?: number | null; count?: number; apart_ft?: number | null };
/** A question. The first option is the default. */
export type Ask = { step: "ask"; ask: string; options: Option[]; of?: "gm" | "self" | "target"; to?: "actor" | "proxy" | "self" | "source" | "target" | "victim"; if?: If | null };
/** An attack roll, settled in the game's own way. */
export type Attack = { step: "attack"; attack: "melee" | "ranged"; times?: string | null; hit?: (ActAgain | Apply | Ask | Attack | Change | Check | Deed | Delay | Drop | EffectDamage | EffectEnd | Gm | Group | Heal | Leave | MaxHp | Move | Pick | PickKind | PickNumber | PickWeapon | Regain | Reveal | RollValue | Save | Spend | Stabilise | Summon | Tally | Transform | UseAction)[]; miss?: (ActAgain | Apply | Ask | Attack | Change | Check | Deed | Delay | Drop | EffectDamage | EffectEnd | Gm | Group | Heal | Leave | MaxHp | Move | Pick | PickKind | PickNumber | PickWeapon | Regain | Reveal | RollValue | Save | Spend | Stabilise | Summon | Tally | Transform | UseAction)[]; advantage_if?: If | null; disadvantage_if?: If | null; to?: "actor" | "proxy" | "self" | "source" | "target" | "victim"; if?: If | null };
/** The picture under a grid, whose top left corner is at the picture's pixel (`x`, `y`). Only the GM is shown it, since its id fetches the whole picture. */
export type Backdrop = { picture: string; pixels_per_square: number; x?: number; y?: number };
export type Begin = { type: "begin" };
export type CallWave = { type: "call_wave"; name: string };
/** A monster's spellcasting. `slots` has how many it has of each level, from the 1st. */
export type Casting = { ability: "charisma" | "constitution" | "dexterity" | "intelligence" | "strength" | "wisdom"; level?: number; slots?: number[] };
/** A change to whatever set off the trigger, before it lands. */
export type Change = { step: "change"; change: "add" | "add_damage" | "advantage" | "cancel" | "disadvantage" | "halve_damage" | "leave_hp" | "outcome" | "redirect" | "reduce_damage" | "reroll" | "reroll_damage"; by?: string; type?: string | null; outcome?: "critical" | "failure" | "fumble" | "hit" | "miss" | "success" | null; up_to?: number | null; picked_by?: "actor" | "self" | null; to?: "actor" | "proxy" | "self" | "source" | "target" | "victim"; if?: If | null };
/** An ability check by each target. */
export type Check = { step: "check"; check: string; dc?: string | null; succeed?: (ActAgain | Apply | Ask | Attack | Change | Check | Deed | Delay | Drop | EffectDamage | EffectEnd | Gm | Group | Heal | Leave | MaxHp | Move | Pick | PickKind | PickNumber | PickWeapon | Regain | Reveal | RollValue | Save | Spend | Stabilise | Summon | Tally | Transform | UseAction)[]; fail?: (ActAgain | Apply | Ask | Attack | Change | Check | Deed | Delay | Drop | EffectDamage | EffectEnd | Gm | Group | Heal | Leave | MaxHp | Move | Pick | PickKind | PickNumber | PickWeapon | Regain | Reveal | RollValue | Save | Spend | Stabilise | Summon | Tally | Transform | UseAction)[]; by_you?: boolean; to?: "actor" | "proxy" | "self" | "source" | "target" | "victim"; if?: If | null };
/** A way to use an action, picked when it is declared. */
export type Choice = { name: string; values?: { [key: string]: { [key: string]: string } | string }; do?: (ActAgain | Apply | Ask | Attack | Change | Check | Deed | Delay | Drop | EffectDamage | EffectEnd | Gm | Group | Heal | Leave | MaxHp | Move | Pick | PickKind | PickNumber | PickWeapon | Regain | Reveal | RollValue | Save | Spend | Stabilise | Summon | Tally | Transform | UseAction)[]; imod?: number; cost?: number | null; if?: If | null };
/** The name is empty for a character whose class is not known. */
export type ClassLevels = { name: string; level?: number };
export type Command = Add | AddCondition | Answer | Begin | CallWave | Correct | CreateCharacter | DeclineUndo | DropWave | EditGrid | EditSheet | End | EndCondition | FreshDice | GrantBonus | HandOver | HoldWave | Improvise | Narrate | Open | OrderGroup | PaintFog | PaintScenery | PassTime | Pause | PlayOn | Put | Redo | Remove | Rename | ResizeGrid | Rewind | RollFreely | Salt | SetBackdrop | SetBoard | SetFog | SetGauge | SetLight | SetNotes | SetPace | SetPortrait | SetSecrecy | SetTheme | SetTimeout | ShowScene | Undo | UseDoor | Whisper;
/** Put right what an old commit got wrong, by rulings on the present and with no rewind. `action` is that of one of the commit's lines. With none, the whole commit is meant. */
export type Correct = { type: "correct"; cites: number; reason: string; rulings?: (AddCondition | EndCondition | Put | SetGauge)[]; action?: string | null };
/** A new member of the party, for whoever sends this to play. */
export type CreateCharacter = { type: "create_character"; name: string; sheet: unknown; size?: number; portrait?: string | null };
export type Damage = { dice: string; damage_type?: string | null };
export type DeclineUndo = { type: "decline_undo"; seat: string };
/** One of the game's basic actions, which you take against the target if it needs one. */
export type Deed = { step: "deed"; deed: "escape" | "grapple" | "hide" | "search" | "shove"; to?: "actor" | "proxy" | "self" | "source" | "target" | "victim"; if?: If | null };
/** A condition, spell, feature, trait, action, item or house rule. */
export type Definition = { name: string; kind?: "action" | "class" | "condition" | "feature" | "house_rule" | "item" | "race" | "spell" | "trait"; note?: string; icon?: string; not_offered?: string; no_effect?: string; rule?: string; tags?: string[]; values?: { [key: string]: { [key: string]: string } | string }; quiet?: boolean; brings?: { [key: string]: string[] }; picks?: { [key: string]: { [key: string]: string[] } }; requires?: Prerequisites | null; one_of?: string[]; slots?: { [key: string]: number[] }; alters?: Alteration[]; includes?: string[]; suppresses?: string[]; modifiers?: Modifier[]; triggers?: Trigger[]; zone?: EffectZone | null; grants?: Definition[]; stacks?: boolean; outlasts?: boolean; inside?: boolean; undispellable?: boolean; plane?: "ethereal" | "far" | null; controls?: boolean; worsens_to?: string | null; medium?: "climb" | "swim" | null; ends_on?: ("after_hit" | "attack" | "attack_rolled" | "attacked" | "begins" | "check" | "check_rolled" | "critical_hit" | "damage_dealt" | "damage_rolled" | "damaged" | "ends" | "enters" | "falls" | "fight_start" | "healed" | "hit" | "kill" | "long_rest" | "miss" | "moves" | "rest" | "save" | "save_failed" | "save_passed" | "save_rolled" | "targeted" | "touched" | "turn_end" | "turn_start" | "use" | "used" | "was_attacked" | "was_hit" | "was_missed" | "would_be_hit" | "would_die" | "would_fail_save" | "would_fall" | "would_miss" | "would_take_damage")[]; ends_if?: If | null; do?: (ActAgain | Apply | Ask | Attack | Change | Check | Deed | Delay | Drop | EffectDamage | EffectEnd | Gm | Group | Heal | Leave | MaxHp | Move | Pick | PickKind | PickNumber | PickWeapon | Regain | Reveal | RollValue | Save | Spend | Stabilise | Summon | Tally | Transform | UseAction)[]; rides_on?: string[]; takes?: "action" | "bonus" | "free" | "lair" | "legendary"; if?: If | null; aim?: "ally" | "foe" | "place" | "self"; either_side?: boolean; range_ft?: number; long_range_ft?: number | null; through_walls?: boolean; must_see?: boolean; targets?: Targets; area?: Area | null; choices?: Choice[]; must_choose?: boolean; concentration?: boolean; lasts?: string | null; dismiss?: "action" | "bonus" | "free" | "lair" | "legendary" | null; higher?: Higher[]; ability?: "charisma" | "constitution" | "dexterity" | "intelligence" | "strength" | "wisdom" | null; attack_bonus?: string | null; dc?: string | null; imod?: number | null; casting_time?: string | null; level?: number | null; uses?: string | null; pool?: string | null; cost?: number; refill?: "fight" | "long_rest" | "never" | "short_rest" | "turn"; regains?: string | null; recharge?: number | null };
/** A later next action, in a game that counts ticks. */
export type Delay = { step: "delay"; delay: string; to?: "actor" | "proxy" | "self" | "source" | "target" | "victim"; if?: If | null };
export type Door = { along: [number, number, number, number]; open?: boolean };
/** A fall to 0 HP, or death, with no damage dealt. */
export type Drop = { step: "drop"; drop: "dead" | "down"; to?: "actor" | "proxy" | "self" | "source" | "target" | "victim"; if?: If | null };
export type DropWave = { type: "drop_wave"; name: string };
/** One stroke: erase these, as the view gives them, and then draw those. */
export type EditGrid = { type: "edit_grid"; draw?: Features; erase?: Features };
/** A whole sheet in place of the one at `revision`. It is stale if that has changed since. */
export type EditSheet = { type: "edit_sheet"; combatant: string; sheet: unknown; revision: number };
/** Several of these in a row are one blow. */
export type EffectDamage = { step: "damage"; damage: string; type?: string | null; then?: (ActAgain | Apply | Ask | Attack | Change | Check | Deed | Delay | Drop | EffectDamage | EffectEnd | Gm | Group | Heal | Leave | MaxHp | Move | Pick | PickKind | PickNumber | PickWeapon | Regain | Reveal | RollValue | Save | Spend | Stabilise | Summon | Tally | Transform | UseAction)[]; spares?: boolean; to?: "actor" | "proxy" | "self" | "source" | "target" | "victim"; if?: If | null };
/** The end of conditions. */
export type EffectEnd = { step: "end"; end: string[]; only_one?: boolean; given_by?: Who | null; up_to_level?: string | null; or_check?: string | null; over?: Area | null; to?: "actor" | "proxy" | "self" | "source" | "target" | "victim"; if?: If | null };
/** An area that lasts. Whoever is in it has a condition for as long as they stay. */
export type EffectZone = { shape: "burst" | "cone" | "cube" | "cylinder" | "line" | "wall"; size_ft: number; width_ft?: number; affects?: Who | null; extra_ft?: string | null; beyond_ft?: number; spreads?: boolean; through_walls?: boolean; bends?: boolean; shortens?: boolean; ring_ft?: number | null; count?: number; apart_ft?: number | null; blocks?: ("arrivals" | "movement" | "sight" | "teleports")[]; light?: "bright" | "darkness" | "dim" | null; light_ft?: number | null; difficult?: boolean; cost?: number; upwind?: boolean; hazy?: boolean; keeps_out?: If | null; keeps_in?: If | null; teleport_save?: "charisma" | "constitution" | "dexterity" | "intelligence" | "strength" | "wisdom" | null; thing?: "loose" | "solid" | null; thing_size?: number; stops?: If | null; cover?: number; follows?: boolean; if?: If | null; gives?: Definition | string | null; each_square?: (ActAgain | Apply | Ask | Attack | Change | Check | Deed | Delay | Drop | EffectDamage | EffectEnd | Gm | Group | Heal | Leave | MaxHp | Move | Pick | PickKind | PickNumber | PickWeapon | Regain | Reveal | RollValue | Save | Spend | Stabilise | Summon | Tally | Transform | UseAction)[] };
export type End = { type: "end" };
/** From all its sources, unless it has the id of one `instance`. */
export type EndCondition = { type: "end_condition"; combatant: string; name: string; instance?: string | null };
/** Some of what is drawn on a grid. */
export type Features = { walls?: [number, number, number, number][]; doors?: Door[]; difficult?: [number, number][]; lights?: Light[]; windows?: [number, number, number, number][] };
/** A row has `.` for each square that is revealed, and `#` or nothing for the rest. */
export type Fog = { sight_ft?: number; rows?: string[] };
export type FreshDice = { type: "fresh_dice" };
/** A number from 0 up to its maximum, if it has one. An empty `vital` gauge is a fall. */
export type Gauge = { label: string; value: number; maximum: number | null; vital?: boolean; singular?: string | null };
/** Something that only a person can judge. The GM is asked to settle it. */
export type Gm = { step: "gm"; gm: string; to?: "actor" | "proxy" | "self" | "source" | "target" | "victim"; if?: If | null };
export type GrantBonus = { type: "grant_bonus"; combatant: string; purpose: string; label: string; value: number };
export type Grid = { type: "grid"; width: number; height: number; walls?: [number, number, number, number][]; doors?: Door[]; difficult?: [number, number][]; backdrop?: Backdrop | null; light?: "bright" | "dark" | "dim"; lights?: Light[]; windows?: [number, number, number, number][]; theme?: "cave" | "desert" | "dungeon" | "ice" | "meadow" | "paper" | "timber"; scenery?: string[] };
/** Steps that share an `if`, or that have other targets. */
export type Group = { step: "do"; do: (ActAgain | Apply | Ask | Attack | Change | Check | Deed | Delay | Drop | EffectDamage | EffectEnd | Gm | Group | Heal | Leave | MaxHp | Move | Pick | PickKind | PickNumber | PickWeapon | Regain | Reveal | RollValue | Save | Spend | Stabilise | Summon | Tally | Transform | UseAction)[]; else?: (ActAgain | Apply | Ask | Attack | Change | Check | Deed | Delay | Drop | EffectDamage | EffectEnd | Gm | Group | Heal | Leave | MaxHp | Move | Pick | PickKind | PickNumber | PickWeapon | Regain | Reveal | RollValue | Save | Spend | Stabilise | Summon | Tally | Transform | UseAction)[]; around?: Area | null; with_centre?: boolean; over?: Area | null; at_random?: boolean; times?: string | null; up_to_hp?: string | null; shares?: string | null; to?: "actor" | "proxy" | "self" | "source" | "target" | "victim"; if?: If | null };
/** Give a combatant to a seat (an empty name is the GM), and say whether a bot plays it. */
export type HandOver = { type: "hand_over"; combatant: string; player?: string | null; bot?: boolean };
/** HP back, or temporary HP. It is rolled once for all the targets. */
export type Heal = { step: "heal"; heal: string; temporary?: boolean; revives?: boolean; fades?: boolean; up_to?: string | null; shared?: boolean; to?: "actor" | "proxy" | "self" | "source" | "target" | "victim"; if?: If | null };
/** How long a spell lasts with a higher slot. */
export type Higher = { slot: number; lasts?: string | null; concentration?: boolean };
/** Add to a wave in reserve, or start one: new recruits, or combatants who leave the fight. */
export type HoldWave = { type: "hold_wave"; name: string; recruits?: Recruit[]; combatants?: string[] };
/** A test of what is happening, and of those in it. */
export type If = { is?: string[]; is_any?: string[]; is_not?: string[]; named?: string[]; chosen_weapon?: boolean; ability?: ("charisma" | "constitution" | "dexterity" | "intelligence" | "strength" | "wisdom")[]; skill?: string[]; damage_type?: string[]; condition?: string[]; outcome?: ("critical" | "failure" | "fumble" | "hit" | "miss" | "success")[]; at_least?: string[] | null; at_most?: string[] | null; chose?: string; ally_within_ft_of_target?: number | null; moved_at_most_ft?: string | null; flanking?: boolean | null; charged_ft?: number | null; anyone?: Who | null; as_many_as?: number; self?: Who | null; target?: Who | null; actor?: Who | null; victim?: Who | null; source?: Who | null; any?: If[]; not?: If | null };
/** Add a creature from the few numbers that a GM can make up on the spot. */
export type Improvise = { type: "improvise"; name: string; hp: number; ac: number; attack_bonus?: number; damage?: string; side?: "foes" | "party"; presence?: "hidden" | "shown" | "unlocated"; place?: [number, number] | string | null };
/** What a lasting condition takes to another fight, such as how much it drains. */
export type KeptInstance = { name: string; values?: { [key: string]: number }; weapon?: string | null; tags?: string[] };
/** A foe leaves the fight for good. One of the party stays on its roster. */
export type Leave = { step: "leave"; leave: boolean; to?: "actor" | "proxy" | "self" | "source" | "target" | "victim"; if?: If | null };
/** A lamp or a fire. It is dim for as far again. */
export type Light = { at: [number, number]; bright_ft?: number };
/** A change to the HP maximum. It heals nothing, and HP above the new maximum are lost. */
export type MaxHp = { step: "max_hp"; max_hp: string; to?: "actor" | "proxy" | "self" | "source" | "target" | "victim"; if?: If | null };
/** Something that is so for as long as a creature has the definition. */
export type Modifier = { roll?: ("attack" | "attacked" | "check" | "damage" | "damage_taken" | "death_save" | "delay" | "healing" | "initiative" | "reaction" | "save" | "sought")[]; stat?: "ac" | "attacks" | "blindsight" | "burrow" | "charisma" | "climb" | "constitution" | "critical_range" | "darkvision" | "dc" | "dexterity" | "fly" | "intelligence" | "jump" | "proficiency" | "reactions" | "recovery" | "see_the_unseen" | "size" | "spared" | "speed" | "strength" | "swim" | "tremorsense" | "truesight" | "wisdom" | null; add?: string | null; type?: string | null; percent?: number | null; at_least?: string | null; at_most?: string | null; never_below?: string | null; down_to?: string | null; up_to?: string | null; counts_as?: string[]; advantage?: boolean; disadvantage?: boolean; no_advantage?: boolean; maximum?: boolean; die_at_least?: string | null; dice?: string | null; fails?: boolean; critical?: boolean; evades?: boolean; resist?: string[]; immune?: string[]; vulnerable?: string[]; immune_to?: string[]; ignores?: boolean; cannot?: ("act" | "approach" | "attack" | "be_moved" | "cast" | "change_shape" | "concentrate" | "gain_temporary_hp" | "harm" | "heal" | "hear" | "move" | "react" | "see" | "see_source" | "speak" | "take_actions" | "take_bonus_actions" | "teleport" | "use_items")[]; can?: ("be_a_proxy" | "go_unseen" | "heal_fully" | "hide" | "hide_behind_creatures" | "hover" | "ignore_difficult_ground" | "ignore_natural_difficult_ground" | "keep_speed" | "leave_safely" | "let_others_in" | "pass_creatures" | "pass_doors" | "pass_larger_creatures" | "pass_walls" | "see_in_magical_darkness" | "see_the_unseen" | "see_without_eyes" | "sense_by_proxy" | "share_squares")[]; if?: If | null };
/** Movement on the map. In its steps, `feet` is how far it went. */
export type Move = { step: "move"; move: "aimed" | "aside" | "away" | "chosen" | "drift" | "random" | "teleport" | "toward" | "zone"; ft?: string; walks?: boolean; safely?: boolean; of_zone?: string | null; through?: Who | null; carries?: string[]; to?: "actor" | "proxy" | "self" | "source" | "target" | "victim"; if?: If | null; then?: (ActAgain | Apply | Ask | Attack | Change | Check | Deed | Delay | Drop | EffectDamage | EffectEnd | Gm | Group | Heal | Leave | MaxHp | Move | Pick | PickKind | PickNumber | PickWeapon | Regain | Reveal | RollValue | Save | Spend | Stabilise | Summon | Tally | Transform | UseAction)[]; stopped?: (ActAgain | Apply | Ask | Attack | Change | Check | Deed | Delay | Drop | EffectDamage | EffectEnd | Gm | Group | Heal | Leave | MaxHp | Move | Pick | PickKind | PickNumber | PickWeapon | Regain | Reveal | RollValue | Save | Spend | Stabilise | Summon | Tally | Transform | UseAction)[]; struck?: (ActAgain | Apply | Ask | Attack | Change | Check | Deed | Delay | Drop | EffectDamage | EffectEnd | Gm | Group | Heal | Leave | MaxHp | Move | Pick | PickKind | PickNumber | PickWeapon | Regain | Reveal | RollValue | Save | Spend | Stabilise | Summon | Tally | Transform | UseAction)[] };
export type Narrate = { type: "narrate"; text: string };
/** The first command of an encounter: an encounter file, with every reference filled in. */
export type Open = { type: "open"; ruleset: string; title: string; options: unknown; board?: Grid | Zones | null; recruits?: Recruit[]; waves?: Wave[]; notes?: string; fog?: Fog | null; packs?: Pack[] };
/** One answer to a question. */
export type Option = { name: string; do?: (ActAgain | Apply | Ask | Attack | Change | Check | Deed | Delay | Drop | EffectDamage | EffectEnd | Gm | Group | Heal | Leave | MaxHp | Move | Pick | PickKind | PickNumber | PickWeapon | Regain | Reveal | RollValue | Save | Spend | Stabilise | Summon | Tally | Transform | UseAction)[]; if?: If | null };
/** Several commands as one commit: all of them, in order, or none. */
export type OrderGroup = { type: "order_group"; orders: unknown[] };
/** Its house rules are in force from when it joins a fight. Its rules `options`, by game, are for a table to take up. They change no fight. */
export type Pack = { name: string; credit?: string; definitions?: Definition[]; creatures?: StatBlock[]; options?: { [key: string]: { [key: string]: unknown } } };
export type PaintFog = { type: "paint_fog"; covered: boolean; boxes: [number, number, number, number][] };
export type PaintScenery = { type: "paint_scenery"; kind: "ground" | "path" | "paving" | "planks" | "rock" | "treasure" | "trees" | "water"; boxes: [number, number, number, number][] };
/** One round goes by, in a game with no clock of its own. */
export type PassTime = { type: "pass_time" };
export type Pause = { type: "pause" };
/** You pick creatures, and steps are done to them. */
export type Pick = { step: "pick"; pick: Who; do?: (ActAgain | Apply | Ask | Attack | Change | Check | Deed | Delay | Drop | EffectDamage | EffectEnd | Gm | Group | Heal | Leave | MaxHp | Move | Pick | PickKind | PickNumber | PickWeapon | Regain | Reveal | RollValue | Save | Spend | Stabilise | Summon | Tally | Transform | UseAction)[]; else?: (ActAgain | Apply | Ask | Attack | Change | Check | Deed | Delay | Drop | EffectDamage | EffectEnd | Gm | Group | Heal | Leave | MaxHp | Move | Pick | PickKind | PickNumber | PickWeapon | Regain | Reveal | RollValue | Save | Spend | Stabilise | Summon | Tally | Transform | UseAction)[]; count?: string; among_targets?: boolean; near_target_ft?: number | null; nearest?: boolean; optional?: boolean; to?: "actor" | "proxy" | "self" | "source" | "target" | "victim"; if?: If | null };
/** You pick a kind of creature that ships, to `summon` or `transform` into as `choice`. */
export type PickKind = { step: "pick_kind"; pick_kind: string[]; do?: (ActAgain | Apply | Ask | Attack | Change | Check | Deed | Delay | Drop | EffectDamage | EffectEnd | Gm | Group | Heal | Leave | MaxHp | Move | Pick | PickKind | PickNumber | PickWeapon | Regain | Reveal | RollValue | Save | Spend | Stabilise | Summon | Tally | Transform | UseAction)[]; challenge?: string; divided_by?: number; count?: string; splits?: boolean; size_at_most?: number | null; lacks?: string[]; usually?: string[]; to?: "actor" | "proxy" | "self" | "source" | "target" | "victim"; if?: If | null };
/** You pick a number for each target in turn. */
export type PickNumber = { step: "pick_number"; pick_number: string; up_to: string; do?: (ActAgain | Apply | Ask | Attack | Change | Check | Deed | Delay | Drop | EffectDamage | EffectEnd | Gm | Group | Heal | Leave | MaxHp | Move | Pick | PickKind | PickNumber | PickWeapon | Regain | Reveal | RollValue | Save | Spend | Stabilise | Summon | Tally | Transform | UseAction)[]; in_all?: string | null; to?: "actor" | "proxy" | "self" | "source" | "target" | "victim"; if?: If | null };
/** You pick one of the target's weapons, which `chosen_weapon` then tests for. */
export type PickWeapon = { step: "pick_weapon"; pick_weapon: If; do?: (ActAgain | Apply | Ask | Attack | Change | Check | Deed | Delay | Drop | EffectDamage | EffectEnd | Gm | Group | Heal | Leave | MaxHp | Move | Pick | PickKind | PickNumber | PickWeapon | Regain | Reveal | RollValue | Save | Spend | Stabilise | Summon | Tally | Transform | UseAction)[]; to?: "actor" | "proxy" | "self" | "source" | "target" | "victim"; if?: If | null };
/** A roll to hit for damage. It has a reach, a range, or both when it can be thrown. A `spell` attack is magical, and no weapon attack. */
export type PlainAttack = { name: string; bonus: number; damage: string; damage_type?: string | null; extra_damage?: Damage[]; reach_ft?: number | null; range_ft?: number | null; long_range_ft?: number | null; spell?: boolean };
/** Let the rules go on from where a rewind stopped them. */
export type PlayOn = { type: "play_on" };
/** What a sheet needs in order to name a feature. */
export type Prerequisites = { level?: number; has?: string[]; classes?: string[] };
export type Put = { type: "put"; combatant: string; place: [number, number] | string };
/** A combatant about to join. Gauges that it does not bring start as its sheet says. Names on its sheet mean its own `definitions` before any others. `creatures` are those that it can summon or become, for a fight whose packs lack them. `character` is its id in its table's party. */
export type Recruit = { name: string; side: "foes" | "party"; sheet: unknown; player?: string | null; place?: [number, number] | string | null; size?: number; secrecy?: Secrecy | null; gauges?: { [key: string]: Gauge }; conditions?: string[]; portrait?: string | null; definitions?: Definition[]; answers?: { [key: string]: "always" | "ask" | "never" }; instances?: KeptInstance[]; creatures?: StatBlock[]; character?: string | null };
export type Redo = { type: "redo" };
/** Something given back to a pool. */
export type Regain = { step: "regain"; regain: string; amount?: string; grows?: boolean; to?: "actor" | "proxy" | "self" | "source" | "target" | "victim"; if?: If | null };
export type Remove = { type: "remove"; combatant: string };
export type Rename = { type: "rename"; combatant: string; name: string };
/** The top left corner stays where it is. */
export type ResizeGrid = { type: "resize_grid"; width: number; height: number };
/** An end to hiding. */
export type Reveal = { step: "reveal"; reveal: boolean; to?: "actor" | "proxy" | "self" | "source" | "target" | "victim"; if?: If | null };
/** With `last_step`, it is stale unless that commit is still the last command of anyone's. */
export type Rewind = { type: "rewind"; to: number; fresh_dice?: boolean; reason?: string; last_step?: number | null };
export type RollFreely = { type: "roll_freely"; notation: string; secret?: boolean };
/** Dice whose result later steps can use. */
export type RollValue = { step: "roll"; roll: string; as?: string; to?: "actor" | "proxy" | "self" | "source" | "target" | "victim"; if?: If | null };
/** A player's share of the dice, which counts if it comes before the epoch's first roll. */
export type Salt = { type: "salt"; pledge: string; salt: string };
/** A saving throw by each target. Its damage is rolled once for them all. */
export type Save = { step: "save"; save: "charisma" | "constitution" | "dexterity" | "intelligence" | "strength" | "wisdom"; dc?: string | null; fail?: (ActAgain | Apply | Ask | Attack | Change | Check | Deed | Delay | Drop | EffectDamage | EffectEnd | Gm | Group | Heal | Leave | MaxHp | Move | Pick | PickKind | PickNumber | PickWeapon | Regain | Reveal | RollValue | Save | Spend | Stabilise | Summon | Tally | Transform | UseAction)[]; half?: boolean; succeed?: (ActAgain | Apply | Ask | Attack | Change | Check | Deed | Delay | Drop | EffectDamage | EffectEnd | Gm | Group | Heal | Leave | MaxHp | Move | Pick | PickKind | PickNumber | PickWeapon | Regain | Reveal | RollValue | Save | Spend | Stabilise | Summon | Tally | Transform | UseAction)[]; advantage_if?: If | null; disadvantage_if?: If | null; to?: "actor" | "proxy" | "self" | "source" | "target" | "victim"; if?: If | null };
/** Something that its targets save against, such as a breath. With no area it has one target, within `range_ft` or else within reach. A burst with no range is centred on the creature. `recharge` is the lowest face of a d6 that brings it back. */
export type SaveAbility = { name: string; ability: "charisma" | "constitution" | "dexterity" | "intelligence" | "strength" | "wisdom"; dc: number; damage?: Damage[]; half_on_save?: boolean; area?: Spread | null; range_ft?: number | null; condition?: string | null; recharge?: number | null; uses_a_day?: number | null; condition_rounds?: number | null };
/** A combatant's whole sheet, which its own game takes in place of adopting the stat block. `basis` is the stat block as it was saved, less its definitions. Edits are told by it. */
export type SavedSheet = { ruleset: string; sheet: { [key: string]: unknown }; basis?: StatBlock | null };
export type Scores = { strength?: number; dexterity?: number; constitution?: number; intelligence?: number; wisdom?: number; charisma?: number };
/** What those who do not control a combatant may know of it. Though clients are sent it, it refuses unknown keys: a misspelt one would give a secret away. */
export type Secrecy = { presence?: "hidden" | "shown" | "unlocated"; alias?: string | null; health?: "exact" | "unshown" | "words" };
/** With `covered`, the whole grid goes under fog in the same step. */
export type SetBackdrop = { type: "set_backdrop"; backdrop: Backdrop | null; covered?: boolean };
/** Make, replace or remove the board. Whoever has no place on the new one is found one. `renamed` maps zones' old names to their new, so that those in them stay there. A grid that is `covered` comes wholly under fog, so that no player ever has it bare. */
export type SetBoard = { type: "set_board"; board: Grid | Zones | null; renamed?: { [key: string]: string }; covered?: boolean };
/** New fog covers everything. What the party sees within `sight_ft` is revealed as it goes. */
export type SetFog = { type: "set_fog"; on: boolean; sight_ft?: number };
/** Set a gauge `to` the value, `add` or `subtract` it, or make it the `maximum`. */
export type SetGauge = { type: "set_gauge"; combatant: string; gauge: string; value: number; how?: "add" | "maximum" | "subtract" | "to" };
/** How light the grid is, away from its lights. */
export type SetLight = { type: "set_light"; light: "bright" | "dark" | "dim" };
/** The GM's private notes on the encounter. With `replaces`, it is stale unless the notes still read so. */
export type SetNotes = { type: "set_notes"; text: string; replaces?: string | null };
export type SetPace = { type: "set_pace"; period_ms: number };
export type SetPortrait = { type: "set_portrait"; combatant: string; portrait: string | null };
/** What is left out stays as it is. An empty alias removes the alias. */
export type SetSecrecy = { type: "set_secrecy"; combatant: string; presence?: "hidden" | "shown" | "unlocated" | null; health?: "exact" | "unshown" | "words" | null; alias?: string | null };
export type SetTheme = { type: "set_theme"; theme: "cave" | "desert" | "dungeon" | "ice" | "meadow" | "paper" | "timber" };
/** How long the table waits for a player before taking their default. 0 is for ever. */
export type SetTimeout = { type: "set_timeout"; seconds: number };
/** Before Begin: let the players see the map and the foes, or keep both from them. */
export type ShowScene = { type: "show_scene"; shown?: boolean };
/** Something taken from a pool. In an amount, `rage_left` is what the pool Rage holds. */
export type Spend = { step: "spend"; spend: string; amount?: string; to?: "actor" | "proxy" | "self" | "source" | "target" | "victim"; if?: If | null };
/** `size_ft` is a burst's radius, or the length of a cone or line. `width_ft` is a line's. */
export type Spread = { shape: "burst" | "cone" | "line"; size_ft: number; width_ft?: number };
/** An end to dying, in a game that has it. The creature stays down. */
export type Stabilise = { step: "stabilise"; stabilise: boolean; to?: "actor" | "proxy" | "self" | "source" | "target" | "victim"; if?: If | null };
/** A monster, or with any `classes` a character. `multiattack` names one attack for each blow of the sequence. `weapons`, `spells` and `trained_skills` are bare names, as people type them. `hp` is the maximum. `features` names its definitions, and `definitions` holds those that are its own. `speeds` and `senses` are in feet. `ac` includes what its `items` add. `without` names the usual picks of its class that a character did not choose. */
export type StatBlock = { name: string; hp: number; ac: number; attacks?: PlainAttack[]; multiattack?: string[]; scores?: Scores; proficiency?: number; speed_ft?: number; size?: number; armour?: string[]; saves?: { [key: string]: number }; skills?: { [key: string]: number }; resistances?: string[]; immunities?: string[]; vulnerabilities?: string[]; condition_immunities?: string[]; traits?: Trait[]; save_abilities?: SaveAbility[]; classes?: ClassLevels[]; weapons?: string[]; spells?: string[]; trained_skills?: string[]; initiative?: number | null; current_hp?: number | null; creature_type?: string; features?: string[]; definitions?: Definition[]; challenge?: number | null; size_name?: "gargantuan" | "huge" | "large" | "medium" | "small" | "tiny" | null; speeds?: { [key: string]: number }; hovers?: boolean; senses?: { [key: string]: number }; casting?: Casting | null; saved?: SavedSheet | null; items?: string[]; without?: string[]; icon?: string };
/** Creatures that join your side where you aimed, and leave when the effect ends. */
export type Summon = { step: "summon"; summon: string; count?: string; hp?: string | null; turns_hostile?: boolean; at_most?: string | null; anchors?: boolean; then?: (ActAgain | Apply | Ask | Attack | Change | Check | Deed | Delay | Drop | EffectDamage | EffectEnd | Gm | Group | Heal | Leave | MaxHp | Move | Pick | PickKind | PickNumber | PickWeapon | Regain | Reveal | RollValue | Save | Spend | Stabilise | Summon | Tally | Transform | UseAction)[]; to?: "actor" | "proxy" | "self" | "source" | "target" | "victim"; if?: If | null };
/** A count that this condition keeps, from 0. Its amounts can use it by name. */
export type Tally = { step: "tally"; tally: string; by?: string; to?: "actor" | "proxy" | "self" | "source" | "target" | "victim"; if?: If | null };
/** Whom an action may be aimed at. */
export type Targets = { count?: string; apart_ft?: number | null; from_first_ft?: number | null; if?: Who | null };
/** Something that the GM plays by hand. */
export type Trait = { name: string; text: string };
/** Another creature's shape and HP, until those run out or `shape` is ended. */
export type Transform = { step: "transform"; transform: string; keeps_mind?: boolean; keeps_scores?: boolean; keeps_hp?: boolean; hp_at_most?: string | null; then?: (ActAgain | Apply | Ask | Attack | Change | Check | Deed | Delay | Drop | EffectDamage | EffectEnd | Gm | Group | Heal | Leave | MaxHp | Move | Pick | PickKind | PickNumber | PickWeapon | Regain | Reveal | RollValue | Save | Spend | Stabilise | Summon | Tally | Transform | UseAction)[]; to?: "actor" | "proxy" | "self" | "source" | "target" | "victim"; if?: If | null };
/** Steps that are done when something happens. Their target is the other creature in it. */
export type Trigger = { on: ("after_hit" | "attack" | "attack_rolled" | "attacked" | "begins" | "check" | "check_rolled" | "critical_hit" | "damage_dealt" | "damage_rolled" | "damaged" | "ends" | "enters" | "falls" | "fight_start" | "healed" | "hit" | "kill" | "long_rest" | "miss" | "moves" | "rest" | "save" | "save_failed" | "save_passed" | "save_rolled" | "targeted" | "touched" | "turn_end" | "turn_start" | "use" | "used" | "was_attacked" | "was_hit" | "was_missed" | "would_be_hit" | "would_die" | "would_fail_save" | "would_fall" | "would_miss" | "would_take_damage")[]; do: (ActAgain | Apply | Ask | Attack | Change | Check | Deed | Delay | Drop | EffectDamage | EffectEnd | Gm | Group | Heal | Leave | MaxHp | Move | Pick | PickKind | PickNumber | PickWeapon | Regain | Reveal | RollValue | Save | Spend | Stabilise | Summon | Tally | Transform | UseAction)[]; of?: "ally" | "anyone" | "foe" | "self"; if?: If | null; optional?: boolean; reaction?: boolean; bonus?: boolean; once_a_turn?: boolean; first_chance?: boolean; once_a_casting?: boolean; free?: boolean; while_down?: boolean };
/** Take back the last command that a person gave, with all that followed from it. From a player it is their own last command, and a request if it needs the GM's agreement. With `last_step`, it is stale unless that commit is the command that it would take back. */
export type Undo = { type: "undo"; fresh_dice?: boolean; reason?: string; last_step?: number | null };
/** Another of your actions, as in a multiattack. */
export type UseAction = { step: "use"; use: string[]; to?: "actor" | "proxy" | "self" | "source" | "target" | "victim"; if?: If | null };
/** The GM can work any door, and a player one that their character stands at. */
export type UseDoor = { type: "use_door"; door: number; open: boolean };
/** Reinforcements in reserve, which only the GM knows of. */
export type Wave = { name: string; recruits: Recruit[] };
/** Words for one seat. The GM reads every whisper. */
export type Whisper = { type: "whisper"; to: string; text: string };
/** A test of one creature. */
export type Who = { side?: "ally" | "foe" | null; other?: boolean; is_source?: boolean; has?: string[]; has_from_you?: string[]; gave_you?: string[]; lacks?: string[]; lacks_from_you?: string[]; creature_type?: string[]; not_creature_type?: string[]; size_at_most?: number | null; challenge_at_most?: number | null; hp_at_most?: string | null; hp_at_least?: string | null; hurt?: boolean | null; down?: boolean | null; dead?: boolean | null; dead_within?: string | null; immune_to?: string[]; score_at_most?: { [key: string]: number }; can?: ("act" | "approach" | "attack" | "be_moved" | "cast" | "change_shape" | "concentrate" | "gain_temporary_hp" | "harm" | "heal" | "hear" | "move" | "react" | "see" | "see_source" | "speak" | "take_actions" | "take_bonus_actions" | "teleport" | "use_items")[]; within_ft?: number | null; gap_at_most_ft?: number | null; near_zone_ft?: number | null; in_a_wall?: boolean | null; seen?: boolean | null; sees_you?: boolean | null; light?: ("bright" | "dark" | "dim")[]; beyond_ft?: string | null };
/** A border goes both ways, whichever of its two zones lists it. */
export type Zone = { name: string; neighbours?: string[] };
export type Zones = { type: "zones"; zones: Zone[] };
