// Written by schemas/generate.py. Do not edit.

/** Another action now, in the game's own way. */
export type ActAgain = { step: "act_again"; act_again: boolean; to?: "actor" | "proxy" | "self" | "source" | "target" | "victim"; if?: If | null };
/** Something on a sheet that can be declared. The manual describes each key. */
export type Action = { name: string; kind?: "ability" | "spell" | "weapon"; imod?: number | null; aim?: "ally" | "foe" | "self"; targets?: number; area?: D20SheetShortFormsArea | null; reach_ft?: number; range_ft?: number | null; long_range_ft?: number | null; thrown?: boolean; attack?: boolean; blows?: number; sequence?: string[]; score?: "charisma" | "constitution" | "dexterity" | "finesse" | "intelligence" | "strength" | "wisdom" | null; to_hit?: number | null; bonus?: number; save?: "charisma" | "constitution" | "dexterity" | "intelligence" | "strength" | "wisdom" | null; dc?: number | null; half_on_save?: boolean; damage?: string | null; damage_type?: string | null; extra_damage?: Damage[]; magical?: boolean; silvered?: boolean; versatile?: string | null; ammunition?: string | null; tags?: string[]; healing?: string | null; temporary_hp?: string | null; add_modifier?: boolean; effects?: Effect[]; concentration?: boolean; reaction?: boolean; uses?: number | null; pool?: string | null; rest?: "long" | "short"; recharge?: number | null };
export type ActionGained = { type: "action_gained"; combatant: string };
/** The events from here to the next mark, or the end of the commit, belong to this action. */
export type ActionMarked = { type: "action_marked"; action: ActionRef | null };
/** An action, or a part of one: a single blow of several, or an area's work on one victim. `path` has its key last, after the keys of whatever it is a part of. It is done `by` a combatant, and is `ruled` while the GM is deciding it. No view shows any of this. */
export type ActionRef = { path: string[]; by?: string | null; ruled?: boolean };
/** It leaves `attacks_left` of an Attack action. A further `attack` is one of those. */
export type ActionTaken = { type: "action_taken"; combatant: string; takes: "action" | "attack" | "bonus" | "free"; attacks_left: number; target: string | null; loads: boolean; on_the_fallen: boolean };
/** Whoever sits in a seat. A player controls the combatants that name their seat. */
export type Actor = { role: "gm" | "player" | "spectator"; seat: string };
export type Add = { type: "add"; recruits: Recruit[] };
/** `source` is the id of whoever causes it, such as the grappler or the one who is feared. */
export type AddCondition = { type: "add_condition"; combatant: string; name: string; lasts?: "rounds" | "ticks" | "until_acts" | "until_removed"; length?: number; until_acts?: string | null; source?: string };
/** One pack: by its `name`, as the `text` of its TOML, or whole. A name is looked for in the table's library, the host's, and then among ours. */
export type AddRules = { type: "add_rules"; name?: string; text?: string; pack?: Pack | null };
/** A change to the spells that a creature has. It passes over those that it could not change. */
export type Alteration = { named?: string[]; tagged?: string[]; levels?: number[]; up_to_level?: string | null; takes?: "action" | "bonus" | "free" | "lair" | "legendary" | null; range_ft?: number | null; doubles?: "duration" | "range" | "target" | null; half?: boolean; uses?: string | null; tags?: string[]; if?: If | null };
/** Something has happened to the `subject`. Its triggers are looked for when this is done. */
export type Announce = { type: "announce"; hook: "after_hit" | "attack" | "attack_rolled" | "attacked" | "begins" | "check" | "check_rolled" | "critical_hit" | "damage_dealt" | "damage_rolled" | "damaged" | "ends" | "enters" | "falls" | "fight_start" | "healed" | "hit" | "kill" | "long_rest" | "miss" | "moves" | "rest" | "save" | "save_failed" | "save_passed" | "save_rolled" | "targeted" | "touched" | "turn_end" | "turn_start" | "use" | "used" | "was_attacked" | "was_hit" | "was_missed" | "would_be_hit" | "would_die" | "would_fail_save" | "would_fall" | "would_miss" | "would_take_damage"; subject: string; moment: Moment; within: ActionRef | null; answer: Answered | null; depth: number };
export type Answer = { type: "answer"; prompt: string; reply: string; text?: string; number?: number; target?: string | null; place?: [number, number] | string | null };
/** What a person said to a task's question. `by` is the combatant that it was put to. */
export type Answered = { reply: string; by?: string | null; text?: string; number?: number; target?: string | null; place?: [number, number] | string | null };
/** A condition. With no end of its own it lasts as the definition does, or until removed. */
export type Apply = { step: "apply"; apply: Definition | string; lasts?: string | null; until?: "it_acts" | "its_turn_ends" | "its_turn_starts" | "this_turn_ends" | "you_act" | "your_turn_ends" | "your_turn_starts" | null; save_ends?: ("after_hit" | "attack" | "attack_rolled" | "attacked" | "begins" | "check" | "check_rolled" | "critical_hit" | "damage_dealt" | "damage_rolled" | "damaged" | "ends" | "enters" | "falls" | "fight_start" | "healed" | "hit" | "kill" | "long_rest" | "miss" | "moves" | "rest" | "save" | "save_failed" | "save_passed" | "save_rolled" | "targeted" | "touched" | "turn_end" | "turn_start" | "use" | "used" | "was_attacked" | "was_hit" | "was_missed" | "would_be_hit" | "would_die" | "would_fail_save" | "would_fall" | "would_miss" | "would_take_damage")[]; outlasts?: boolean; lasts_times?: string; while_down?: boolean; then?: (ActAgain | Apply | Ask | Change | Check | Deed | Delay | Drop | EffectAttack | EffectDamage | EffectEnd | EffectMove | Gm | Group | Heal | Leave | MaxHp | Pick | PickKind | PickNumber | PickWeapon | Regain | Reveal | RollValue | Save | Spend | Stabilise | Summon | Tally | Transform | UseAction)[]; to?: "actor" | "proxy" | "self" | "source" | "target" | "victim"; if?: If | null };
/** A question. The first option is the default. */
export type Ask = { step: "ask"; ask: string; options: Option[]; of?: "gm" | "self" | "target"; to?: "actor" | "proxy" | "self" | "source" | "target" | "victim"; if?: If | null };
/** A step that somebody settles. `picked` are those so far, and `left` is how many remain. */
export type Asking = { type: "asking"; use: EffectUse; step: Ask | EffectEnd | Gm | Pick | PickKind | PickNumber | PickWeapon | UseAction; picked: string[]; left: number | null; within: ActionRef | null; answer: Answered | null; depth: number };
/** It attacks until the target falls, or only `once`. Unless it `stays` as it is, it first stands up and walks into range (SRD-8). */
export type Attack = { type: "attack"; combatant: string; weapon: string; target: string; once?: boolean; stays?: boolean };
export type AttackAgain = { type: "attack_again"; combatant: string; last: Take; within: ActionRef | null; answer: Answered | null; depth: number };
/** One that has been thrown. */
export type AttackRoll = { type: "attack_roll"; within: ActionRef | null; answer: Answered | null; depth: number; use: EffectUse; moment: Moment; step: Check | EffectAttack | Save; stage: "declared" | "ready" | "rolled" | "settled"; sides: number; deed: "escape" | "grapple" | "hide" | "resist" | "search" | "shove" | null; resists: "escape" | "grapple" | "hide" | "search" | "shove"; other: string | null; own_terms: Term[] | null; label: string; secret: boolean; critical_from: number };
export type Attacked = { type: "attacked"; combatant: string; target: string; outcome: "critical" | "failure" | "fumble" | "hit" | "miss" | "success"; action: string; roll: Total; ac: Total };
/** An action in words, which the GM settles (ALL-6). */
export type Attempt = { type: "attempt"; combatant: string; text: string };
/** A check that settles something improvised. */
export type AttemptRoll = { type: "attempt_roll"; within: ActionRef | null; answer: Answered | null; depth: number; use: EffectUse; moment: Moment; step: Check | EffectAttack | Save; stage: "declared" | "ready" | "rolled" | "settled"; sides: number; deed: "escape" | "grapple" | "hide" | "resist" | "search" | "shove" | null; resists: "escape" | "grapple" | "hide" | "search" | "shove"; other: string | null; own_terms: Term[] | null; label: string; secret: boolean; attempt: string };
/** The picture under a grid, whose top left corner is at the picture's pixel (`x`, `y`). Only the GM is shown it, since its id fetches the whole picture. */
export type Backdrop = { picture: string; pixels_per_square: number; x?: number; y?: number };
export type BackdropSet = { type: "backdrop_set"; backdrop: Backdrop | null };
export type Began = { type: "began" };
export type Begin = { type: "begin" };
/** Another board, or none, and where everyone stands on it. Any fog now covers all of a grid. */
export type BoardSet = { type: "board_set"; board: Grid | Zones | null; places: { [key: string]: [number, number] | string }; waves: { [key: string]: ([number, number] | string | null)[] } };
/** The GM's addition to the next roll with this purpose. */
export type Bonus = { label: string; value: number; purpose: string; seq: number };
export type BonusGranted = { type: "bonus_granted"; combatant: string; bonus: Bonus };
export type BonusesSpent = { type: "bonuses_spent"; combatant: string; purpose: string };
/** A skill, an ability or `<ability> save`, from one or from the whole party (ALL-10). */
export type CallFor = { type: "call_for"; test: string; dc?: number; everyone?: boolean; combatant?: string | null; secret?: boolean };
export type CallWave = { type: "call_wave"; name: string };
/** For all its targets, or only for the one that is `spared`. */
export type Cancelled = { type: "cancelled"; combatant: string; name: string; spared: string | null };
/** A monster's spellcasting. `slots` has how many it has of each level, from the 1st. */
export type Casting = { ability: "charisma" | "constitution" | "dexterity" | "intelligence" | "strength" | "wisdom"; level?: number; slots?: number[] };
/** A change to whatever set off the trigger, before it lands. */
export type Change = { step: "change"; change: "add" | "add_damage" | "advantage" | "cancel" | "disadvantage" | "halve_damage" | "leave_hp" | "outcome" | "redirect" | "reduce_damage" | "reroll" | "reroll_damage"; by?: string; type?: string | null; outcome?: "critical" | "failure" | "fumble" | "hit" | "miss" | "success" | null; up_to?: number | null; picked_by?: "actor" | "self" | null; to?: "actor" | "proxy" | "self" | "source" | "target" | "victim"; if?: If | null };
/** An ability check by each target. */
export type Check = { step: "check"; check: string; dc?: string | null; succeed?: (ActAgain | Apply | Ask | Change | Check | Deed | Delay | Drop | EffectAttack | EffectDamage | EffectEnd | EffectMove | Gm | Group | Heal | Leave | MaxHp | Pick | PickKind | PickNumber | PickWeapon | Regain | Reveal | RollValue | Save | Spend | Stabilise | Summon | Tally | Transform | UseAction)[]; fail?: (ActAgain | Apply | Ask | Change | Check | Deed | Delay | Drop | EffectAttack | EffectDamage | EffectEnd | EffectMove | Gm | Group | Heal | Leave | MaxHp | Pick | PickKind | PickNumber | PickWeapon | Regain | Reveal | RollValue | Save | Spend | Stabilise | Summon | Tally | Transform | UseAction)[]; by_you?: boolean; to?: "actor" | "proxy" | "self" | "source" | "target" | "victim"; if?: If | null };
/** One thing to pick. Once picked, its own fields join the form. */
export type Choice = { value: boolean | number | string | null; label: string; fields: (ChoiceField | ChoicesField | CombatantField | FacesField | NumberField | PlaceField | TextField)[] };
export type ChoiceField = { kind: "choice"; name: string; label: string; choices: Choice[]; default: boolean | number | string | null };
export type ChoicesField = { kind: "choices"; name: string; label: string; choices: Choice[]; default: string[]; most: number | null };
/** The name is empty for a character whose class is not known. */
export type ClassLevels = { name: string; level?: number };
export type Collapsed = { type: "collapsed"; combatant: string; death_save_at: number | null };
/** `player` is the seat that controls it; with none it is the GM's. `revision` is the commit that last changed its sheet, or 0. `definitions` has the keys of its own, and `answers` its standing answers to optional triggers. `known_as` is its name with the number that the players know, where its own would count namesakes whom they have not met. One who `lingers` is not down, although a vital gauge is empty. One who came from a table's party has its id there as `character`. */
export type Combatant = { id: string; name: string; side: "foes" | "party"; sheet: Sheet; gauges: { [key: string]: Gauge }; player: string | null; place: [number, number] | string | null; size: number; secrecy: Secrecy; conditions: Condition[]; bonuses: Bonus[]; down: boolean; in_sight: boolean; bot: boolean; portrait: string | null; revision: number; definitions: string[]; answers: { [key: string]: "always" | "ask" | "never" }; known_as: string | null; lingers: boolean; character: string | null };
/** `among` is null when any card of the view will do. */
export type CombatantField = { kind: "combatant"; name: string; label: string; default: string; among: string[] | null; area: SchemasOffersArea | null };
export type Command = Add | AddCondition | AddRules | Answer | Attack | Attempt | Begin | CallFor | CallWave | Correct | CreateCharacter | DealDamage | DeclineUndo | DropRule | DropWave | EditGrid | EditSheet | End | EndCondition | EndTurn | FillPlaces | ForceSave | FreshDice | GiveEdge | GiveOrder | GrantBonus | HandOver | HoldWave | LevelUp | Move | Narrate | NextRound | OneOff | Open | OrderGroup | PaintFog | PaintScenery | PassTime | Pause | PlayGroup | PlayOn | Provoke | Put | Ready | Redo | Release | Remove | Rename | Reorder | ResizeGrid | Rest | RestoreHp | Rewind | RollFreely | Salt | SchemasSceneCommandsImprovise | SetBackdrop | SetBoard | SetFog | SetGauge | SetLight | SetNotes | SetOwnDice | SetPace | SetPortrait | SetSecrecy | SetStandingAnswer | SetTheme | SetTimeout | ShowScene | TakeTurn | Undo | UseDoor | UseFeature | Whisper;
/** One line of a log. `previous` is the SHA-256 of the line before, as it was stored. */
export type Commit = { format: number; seq: number; cause: "bot" | "pace" | "person" | "rules" | "timeout"; by: Actor | null; id: string | null; command: unknown; faces: number[]; at_ms: number; nonce: string; events: (ActionGained | ActionMarked | ActionTaken | Attacked | BackdropSet | Began | BoardSet | BonusGranted | BonusesSpent | Cancelled | Collapsed | ConditionAdded | ConditionEnded | Corrected | CreatureDefined | CrowdedOut | DeathSaveTallied | Defined | DiceDrawn | DoorUsed | Ended | Explored | FellShort | FogPainted | FogSet | Forked | Found | GaugeChanged | GaugeSet | GmSettled | GridEdited | GridResized | GroupPlayed | HandedOver | Hid | HouseRuleSet | InitiativeRolled | Joined | Jumped | KeyPledged | KeyRevealed | LairsActed | Left | LeftTheMap | LevelGained | LightSet | LimitLifted | LimitReached | LingeringSet | LoopStopped | Moved | Narrated | NotesSet | Opened | OrderGiven | PaceSet | PackAdded | Placed | PlayedOn | PortraitSet | PromptClosed | Prompted | Reacted | Readied | RechargeRolled | Recovered | Redirected | Renamed | Reordered | Resized | Rested | Rewound | RollSettled | RolledFreely | Ruled | Salted | SceneShown | SceneryPainted | Searched | SecrecyChanged | Settled | ShapeChanged | ShapeRestored | SheetChanged | SheetEdited | Shoved | SideChanged | SidesDown | SightChanged | SpellCast | StandingAnswerSet | Tallied | TemporaryHpLent | Tested | ThemeSet | TimePassed | TimeoutSet | TurnBegan | TurnEnded | TurnStarted | Unaffected | UndoAsked | UndoDeclined | Used | ValueRolled | Walked | WaveHeld | WaveReleased | Whispered | Withdrawn | WorkLeft | Wrestled | ZoneMoved)[]; previous: string };
/** One instance of a condition. A creature has it for as long as any instance lasts (ALL-4). It ends at a time, as a combatant next acts, at a turn, with its `parent`, or when it is removed. Its rules are those of its name, unless it has the key of a `definition`. `values` are the named amounts of whatever brought it. Its zone lies at `aim`, as seen from `origin`, or with no map round those `inside` it. Concentration is `on` a spell. */
export type Condition = { name: string; ends_at: number | null; until_acts: string | null; source: string | null; seq: number | null; id: string; began: number; parent: string | null; until_turn: TurnMark | null; save_ends: RepeatedSave | null; definition: string | null; values: { [key: string]: string }; tags: string[]; aim: [number, number] | string | null; origin: [number, number] | string | null; inside: string[]; on: string | null };
/** It replaces any instance with the same name and id. */
export type ConditionAdded = { type: "condition_added"; combatant: string; condition: Condition };
/** One instance ends, or with no `id` all of that name. */
export type ConditionEnded = { type: "condition_ended"; combatant: string; name: string; id: string | null };
/** Put right what an old commit got wrong, by rulings on the present and with no rewind. `action` is that of one of the commit's lines. With none, the whole commit is meant. */
export type Correct = { type: "correct"; cites: number; reason: string; rulings?: (AddCondition | EndCondition | Put | SetGauge)[]; action?: string | null };
/** The rest of this commit puts right, for these combatants, the commit that it `cites`. With an `action`, it puts right only that one, whichever commits its work lies in. */
export type Corrected = { type: "corrected"; cites: number; reason: string; combatants: string[]; action: string | null };
/** A new member of the party, for whoever sends this to play. */
export type CreateCharacter = { type: "create_character"; name: string; sheet: Sheet; size?: number; portrait?: string | null };
export type CreatureDefined = { type: "creature_defined"; block: StatBlock };
/** A `creature` that it summons cannot come, as there is no room `among` so many. */
export type CrowdedOut = { type: "crowded_out"; combatant: string; creature: string; among: number };
/** A foe has come into range of what it has readied. */
export type Cue = { type: "cue"; combatant: string; foe: string; within?: ActionRef | null; answer?: Answered | null; depth?: number };
export type D20CombatChecksImprovise = { type: "improvise"; combatant: string; text: string; within: ActionRef | null; answer: Answered | null; depth: number };
/** A check may be for a `deed`, against an `other`, or add `own_terms` in place of its skill. One with a `label` is told by that name, under its use's rule. */
export type D20Roll = { type: "d20_roll"; within: ActionRef | null; answer: Answered | null; depth: number; use: EffectUse; moment: Moment; step: Check | EffectAttack | Save; stage: "declared" | "ready" | "rolled" | "settled"; sides: number; deed: "escape" | "grapple" | "hide" | "resist" | "search" | "shove" | null; resists: "escape" | "grapple" | "hide" | "search" | "shove"; other: string | null; own_terms: Term[] | null; label: string; secret: boolean };
/** `size_ft` is a burst's radius, or the length of a cone or line. */
export type D20SheetShortFormsArea = { shape: "burst" | "cone" | "line"; size_ft: number; width_ft?: number };
export type Damage = { dice: string; damage_type?: string | null };
/** The dice of a blow. It lands on the use's targets, unless `then` has steps that deal it. */
export type DamageRoll = { type: "damage_roll"; within: ActionRef | null; answer: Answered | null; depth: number; use: EffectUse; moment: Moment; then: (ActAgain | Apply | Ask | Change | Check | Deed | Delay | Drop | EffectAttack | EffectDamage | EffectEnd | EffectMove | Gm | Group | Heal | Leave | MaxHp | Pick | PickKind | PickNumber | PickWeapon | Regain | Reveal | RollValue | Save | Spend | Stabilise | Summon | Tally | Transform | UseAction)[]; is_rolled: boolean };
/** As from a blow: defences, temporary HP, concentration and dying all apply. */
export type DealDamage = { type: "deal_damage"; combatant: string; damage: string; damage_type?: string };
export type DeathSave = { type: "death_save"; combatant: string; within: ActionRef | null; answer: Answered | null; depth: number };
/** A death save, or with no roll a wound taken while down, and the tally after it. */
export type DeathSaveTallied = { type: "death_save_tallied"; combatant: string; successes: number; failures: number; roll: Total | null; death_save_at: number | null };
export type DeclineUndo = { type: "decline_undo"; seat: string };
/** One of the game's basic actions, which you take against the target if it needs one. */
export type Deed = { step: "deed"; deed: "escape" | "grapple" | "hide" | "search" | "shove"; to?: "actor" | "proxy" | "self" | "source" | "target" | "victim"; if?: If | null };
/** A definition, under its hash. A `shared` one is what its name means from now on. */
export type Defined = { type: "defined"; key: string; definition: Definition; shared: boolean };
/** A condition, spell, feature, trait, action, item or house rule. */
export type Definition = { name: string; kind?: "action" | "class" | "condition" | "feature" | "house_rule" | "item" | "race" | "spell" | "trait"; note?: string; icon?: string; not_offered?: string; no_effect?: string; rule?: string; tags?: string[]; values?: { [key: string]: { [key: string]: string } | string }; quiet?: boolean; brings?: { [key: string]: string[] }; picks?: { [key: string]: { [key: string]: string[] } }; requires?: Prerequisites | null; one_of?: string[]; slots?: { [key: string]: number[] }; alters?: Alteration[]; includes?: string[]; suppresses?: string[]; modifiers?: Modifier[]; triggers?: Trigger[]; zone?: EffectZone | null; grants?: Definition[]; stacks?: boolean; outlasts?: boolean; inside?: boolean; undispellable?: boolean; plane?: "ethereal" | "far" | null; controls?: boolean; worsens_to?: string | null; medium?: "climb" | "swim" | null; ends_on?: ("after_hit" | "attack" | "attack_rolled" | "attacked" | "begins" | "check" | "check_rolled" | "critical_hit" | "damage_dealt" | "damage_rolled" | "damaged" | "ends" | "enters" | "falls" | "fight_start" | "healed" | "hit" | "kill" | "long_rest" | "miss" | "moves" | "rest" | "save" | "save_failed" | "save_passed" | "save_rolled" | "targeted" | "touched" | "turn_end" | "turn_start" | "use" | "used" | "was_attacked" | "was_hit" | "was_missed" | "would_be_hit" | "would_die" | "would_fail_save" | "would_fall" | "would_miss" | "would_take_damage")[]; ends_if?: If | null; do?: (ActAgain | Apply | Ask | Change | Check | Deed | Delay | Drop | EffectAttack | EffectDamage | EffectEnd | EffectMove | Gm | Group | Heal | Leave | MaxHp | Pick | PickKind | PickNumber | PickWeapon | Regain | Reveal | RollValue | Save | Spend | Stabilise | Summon | Tally | Transform | UseAction)[]; rides_on?: string[]; takes?: "action" | "bonus" | "free" | "lair" | "legendary"; if?: If | null; aim?: "ally" | "foe" | "place" | "self"; either_side?: boolean; range_ft?: number; long_range_ft?: number | null; through_walls?: boolean; must_see?: boolean; targets?: Targets; area?: EffectArea | null; choices?: EffectChoice[]; must_choose?: boolean; concentration?: boolean; lasts?: string | null; dismiss?: "action" | "bonus" | "free" | "lair" | "legendary" | null; higher?: Higher[]; ability?: "charisma" | "constitution" | "dexterity" | "intelligence" | "strength" | "wisdom" | null; attack_bonus?: string | null; dc?: string | null; imod?: number | null; casting_time?: string | null; level?: number | null; uses?: string | null; pool?: string | null; cost?: number; refill?: "fight" | "long_rest" | "never" | "short_rest" | "turn"; regains?: string | null; recharge?: number | null };
/** A later next action, in a game that counts ticks. */
export type Delay = { step: "delay"; delay: string; to?: "actor" | "proxy" | "self" | "source" | "target" | "victim"; if?: If | null };
/** Every die of the commit, in order. The first that an epoch rolls closes it to salts. */
export type DiceDrawn = { type: "dice_drawn"; draws: Draw[] };
/** One die as it fell. A Fudge die shows -1, 0 or 1. A die not `kept` adds nothing. */
export type Die = { sides: "F" | number; face: number; source: "entered" | "overridden" | "rolled"; kept: boolean; counts_as?: number };
export type DoSteps = { type: "steps"; use: EffectUse; steps: (ActAgain | Apply | Ask | Change | Check | Deed | Delay | Drop | EffectAttack | EffectDamage | EffectEnd | EffectMove | Gm | Group | Heal | Leave | MaxHp | Pick | PickKind | PickNumber | PickWeapon | Regain | Reveal | RollValue | Save | Spend | Stabilise | Summon | Tally | Transform | UseAction)[]; within: ActionRef | null; answer: Answered | null; depth: number };
export type Door = { along: [number, number, number, number]; open?: boolean };
export type DoorUsed = { type: "door_used"; door: number; open: boolean };
export type Draw = [string, string, "F" | number, number, "entered" | "overridden" | "rolled"];
/** A fall to 0 HP, or death, with no damage dealt. */
export type Drop = { step: "drop"; drop: "dead" | "down"; to?: "actor" | "proxy" | "self" | "source" | "target" | "victim"; if?: If | null };
/** A house rule is no longer in force. What it has already brought stays. */
export type DropRule = { type: "drop_rule"; name: string };
export type DropWave = { type: "drop_wave"; name: string };
/** One stroke: erase these, as the view gives them, and then draw those. */
export type EditGrid = { type: "edit_grid"; draw?: Features; erase?: Features };
/** A whole sheet in place of the one at `revision`. It is stale if that has changed since. */
export type EditSheet = { type: "edit_sheet"; combatant: string; sheet: Sheet; revision: number };
/** A condition that lasts some ticks, until someone acts, or else until it is removed. */
export type Effect = { condition: string; on?: "target" | "user"; ticks?: number | null; until?: "target_acts" | "user_acts" | null };
/** Squares on the map. Walls cut it off. */
export type EffectArea = { shape: "burst" | "cone" | "cube" | "cylinder" | "line" | "wall"; size_ft: number; width_ft?: number; affects?: Who | null; extra_ft?: string | null; beyond_ft?: number; spreads?: boolean; through_walls?: boolean; bends?: boolean; shortens?: boolean; ring_ft?: number | null; count?: number; apart_ft?: number | null };
/** An attack roll, settled in the game's own way. */
export type EffectAttack = { step: "attack"; attack: "melee" | "ranged"; times?: string | null; hit?: (ActAgain | Apply | Ask | Change | Check | Deed | Delay | Drop | EffectAttack | EffectDamage | EffectEnd | EffectMove | Gm | Group | Heal | Leave | MaxHp | Pick | PickKind | PickNumber | PickWeapon | Regain | Reveal | RollValue | Save | Spend | Stabilise | Summon | Tally | Transform | UseAction)[]; miss?: (ActAgain | Apply | Ask | Change | Check | Deed | Delay | Drop | EffectAttack | EffectDamage | EffectEnd | EffectMove | Gm | Group | Heal | Leave | MaxHp | Pick | PickKind | PickNumber | PickWeapon | Regain | Reveal | RollValue | Save | Spend | Stabilise | Summon | Tally | Transform | UseAction)[]; advantage_if?: If | null; disadvantage_if?: If | null; to?: "actor" | "proxy" | "self" | "source" | "target" | "victim"; if?: If | null };
/** A way to use an action, picked when it is declared. */
export type EffectChoice = { name: string; values?: { [key: string]: { [key: string]: string } | string }; do?: (ActAgain | Apply | Ask | Change | Check | Deed | Delay | Drop | EffectAttack | EffectDamage | EffectEnd | EffectMove | Gm | Group | Heal | Leave | MaxHp | Pick | PickKind | PickNumber | PickWeapon | Regain | Reveal | RollValue | Save | Spend | Stabilise | Summon | Tally | Transform | UseAction)[]; imod?: number; cost?: number | null; if?: If | null };
/** Several of these in a row are one blow. */
export type EffectDamage = { step: "damage"; damage: string; type?: string | null; then?: (ActAgain | Apply | Ask | Change | Check | Deed | Delay | Drop | EffectAttack | EffectDamage | EffectEnd | EffectMove | Gm | Group | Heal | Leave | MaxHp | Pick | PickKind | PickNumber | PickWeapon | Regain | Reveal | RollValue | Save | Spend | Stabilise | Summon | Tally | Transform | UseAction)[]; spares?: boolean; to?: "actor" | "proxy" | "self" | "source" | "target" | "victim"; if?: If | null };
/** The end of conditions. */
export type EffectEnd = { step: "end"; end: string[]; only_one?: boolean; given_by?: Who | null; up_to_level?: string | null; or_check?: string | null; over?: EffectArea | null; to?: "actor" | "proxy" | "self" | "source" | "target" | "victim"; if?: If | null };
/** Movement on the map. In its steps, `feet` is how far it went. */
export type EffectMove = { step: "move"; move: "aimed" | "aside" | "away" | "chosen" | "drift" | "random" | "teleport" | "toward" | "zone"; ft?: string; walks?: boolean; safely?: boolean; of_zone?: string | null; through?: Who | null; carries?: string[]; to?: "actor" | "proxy" | "self" | "source" | "target" | "victim"; if?: If | null; then?: (ActAgain | Apply | Ask | Change | Check | Deed | Delay | Drop | EffectAttack | EffectDamage | EffectEnd | EffectMove | Gm | Group | Heal | Leave | MaxHp | Pick | PickKind | PickNumber | PickWeapon | Regain | Reveal | RollValue | Save | Spend | Stabilise | Summon | Tally | Transform | UseAction)[]; stopped?: (ActAgain | Apply | Ask | Change | Check | Deed | Delay | Drop | EffectAttack | EffectDamage | EffectEnd | EffectMove | Gm | Group | Heal | Leave | MaxHp | Pick | PickKind | PickNumber | PickWeapon | Regain | Reveal | RollValue | Save | Spend | Stabilise | Summon | Tally | Transform | UseAction)[]; struck?: (ActAgain | Apply | Ask | Change | Check | Deed | Delay | Drop | EffectAttack | EffectDamage | EffectEnd | EffectMove | Gm | Group | Heal | Leave | MaxHp | Pick | PickKind | PickNumber | PickWeapon | Regain | Reveal | RollValue | Save | Spend | Stabilise | Summon | Tally | Transform | UseAction)[] };
/** One use of a definition: all that its steps need to know. `owner` is its "you". The `user` is whose doing it is: for a condition whoever gave it, and for a ruling nobody. `instance` is the condition that the steps belong to, and `parent` the one that what they bring will end with. `answers` is the id of the moment that they can change. What it brings keeps its `own_tags`, and not those that a roll has added to its `tags`. The dice of the steps `rolled_for` are `rolled` already. The next blow gains the `extra` damage. It is never redirected back to those it was `turned_from`. Only those who see the creature that it is `owed_to` are told of it. A multiattack `spreads` its attacks over its targets in turn. */
export type EffectUse = { name: string; owner: string; user: string | null; targets: string[]; aim: [number, number] | string | null; aimed_at: string[]; rule: string; tags: string[]; own_tags: string[]; values: { [key: string]: string }; attack: Term[]; dc: Total | null; range_ft: number; long_range_ft: number | null; lasts: string | null; instance: string | null; parent: string | null; moment: Moment | null; answers: string; save: "charisma" | "constitution" | "dexterity" | "intelligence" | "strength" | "wisdom" | null; rolled_for: EffectDamage[]; rolled: Harm[]; extra: Harm[]; halved: Term | null; cause: number | null; turned_from: string[]; owed_to: string | null; spreads: boolean };
/** An area that lasts. Whoever is in it has a condition for as long as they stay. */
export type EffectZone = { shape: "burst" | "cone" | "cube" | "cylinder" | "line" | "wall"; size_ft: number; width_ft?: number; affects?: Who | null; extra_ft?: string | null; beyond_ft?: number; spreads?: boolean; through_walls?: boolean; bends?: boolean; shortens?: boolean; ring_ft?: number | null; count?: number; apart_ft?: number | null; blocks?: ("arrivals" | "movement" | "sight" | "teleports")[]; light?: "bright" | "darkness" | "dim" | null; light_ft?: number | null; difficult?: boolean; cost?: number; upwind?: boolean; hazy?: boolean; keeps_out?: If | null; keeps_in?: If | null; teleport_save?: "charisma" | "constitution" | "dexterity" | "intelligence" | "strength" | "wisdom" | null; thing?: "loose" | "solid" | null; thing_size?: number; stops?: If | null; cover?: number; follows?: boolean; if?: If | null; gives?: Definition | string | null; each_square?: (ActAgain | Apply | Ask | Change | Check | Deed | Delay | Drop | EffectAttack | EffectDamage | EffectEnd | EffectMove | Gm | Group | Heal | Leave | MaxHp | Pick | PickKind | PickNumber | PickWeapon | Regain | Reveal | RollValue | Save | Spend | Stabilise | Summon | Tally | Transform | UseAction)[] };
export type End = { type: "end" };
/** From all its sources, unless it has the id of one `instance`. */
export type EndCondition = { type: "end_condition"; combatant: string; name: string; instance?: string | null };
export type EndTurn = { type: "end_turn"; combatant: string };
export type Ended = { type: "ended" };
/** The end of conditions whose time has come, or whose `combatant`'s turn starts or ends. */
export type Expire = { type: "expire"; combatant: string | null; at_end: boolean; within: ActionRef | null; answer: Answered | null; depth: number };
/** The party saw these squares, which the fog had covered. */
export type Explored = { type: "explored"; boxes: [number, number, number, number][] };
/** Physical dice. The value goes beside the command, as the frame's `faces`. */
export type FacesField = { kind: "faces"; name: string; label: string; default: number[] };
/** Some of what is drawn on a grid. */
export type Features = { walls?: [number, number, number, number][]; doors?: Door[]; difficult?: [number, number][]; lights?: Light[]; windows?: [number, number, number, number][] };
/** It did not get into range, and so kept its action. */
export type FellShort = { type: "fell_short"; combatant: string; action: string };
/** Before Begin, the table puts its `party` in, as it now stands, and takes out who is `gone`. It is stale unless it directly follows the commit `after`. `packs` has what they can summon. */
export type FillPlaces = { type: "fill_places"; after: number; party: Recruit[]; gone?: string[]; packs?: Pack[] };
/** A row has `.` for each square that is revealed, and `#` or nothing for the rest. */
export type Fog = { sight_ft?: number; rows?: string[] };
export type FogPainted = { type: "fog_painted"; covered: boolean; boxes: [number, number, number, number][] };
export type FogSet = { type: "fog_set"; on: boolean; sight_ft: number };
/** Each saves, or takes the `damage` and the `condition`. With `half`, a save halves the damage. It is `over` the `targets`, or over an area at `aim` whose radius or side is `size_ft`. A condition of 0 `rounds` lasts until it is removed. */
export type ForceSave = { type: "force_save"; ability: "charisma" | "constitution" | "dexterity" | "intelligence" | "strength" | "wisdom"; dc: number; over?: "burst" | "cube" | "targets"; targets?: string[]; aim?: [number, number] | string | null; size_ft?: number; damage?: string; damage_type?: string; half?: boolean; condition?: string; rounds?: number; name?: string };
/** The commits before this one are copies from another encounter, which has its own future. */
export type Forked = { type: "forked"; encounter: string; midway: boolean };
export type Found = { type: "found"; combatant: string; by: string };
export type FreshDice = { type: "fresh_dice" };
/** A number from 0 up to its maximum, if it has one. An empty `vital` gauge is a fall. */
export type Gauge = { label: string; value: number; maximum: number | null; vital?: boolean; singular?: string | null };
/** A gauge lost or gained `amount`, as far as it could, and now stands at `value`. `source` is the combatant whose doing it was. It threw any dice, unless a `roller` is named. */
export type GaugeChanged = { type: "gauge_changed"; combatant: string; gauge: string; lost: boolean; amount: Total; value: number; source: string | null; roller: string | null };
/** A gauge is new, or has a new value or maximum outright. */
export type GaugeSet = { type: "gauge_set"; combatant: string; gauge: string; to: Gauge };
/** On the combatant's next roll of that kind. */
export type GiveEdge = { type: "give_edge"; combatant: string; edge?: "advantage" | "disadvantage"; roll?: "attack" | "check" | "save" };
export type GiveOrder = { type: "give_order"; combatants: string[]; order?: "ask" | "fight" | "guard" };
/** Something that only a person can judge. The GM is asked to settle it. */
export type Gm = { step: "gm"; gm: string; to?: "actor" | "proxy" | "self" | "source" | "target" | "victim"; if?: If | null };
export type GmSettled = { type: "gm_settled"; combatant: string; name: string; text: string; owed_to: string | null };
export type GrantBonus = { type: "grant_bonus"; combatant: string; purpose: string; label: string; value: number };
export type Grid = { type: "grid"; width: number; height: number; walls?: [number, number, number, number][]; doors?: Door[]; difficult?: [number, number][]; backdrop?: Backdrop | null; light?: "bright" | "dark" | "dim"; lights?: Light[]; windows?: [number, number, number, number][]; theme?: "cave" | "desert" | "dungeon" | "ice" | "meadow" | "paper" | "timber"; scenery?: string[] };
/** Only what changed. The erasing comes first. */
export type GridEdited = { type: "grid_edited"; drawn: Features; erased: Features };
export type GridResized = { type: "grid_resized"; width: number; height: number };
/** Steps that share an `if`, or that have other targets. */
export type Group = { step: "do"; do: (ActAgain | Apply | Ask | Change | Check | Deed | Delay | Drop | EffectAttack | EffectDamage | EffectEnd | EffectMove | Gm | Group | Heal | Leave | MaxHp | Pick | PickKind | PickNumber | PickWeapon | Regain | Reveal | RollValue | Save | Spend | Stabilise | Summon | Tally | Transform | UseAction)[]; else?: (ActAgain | Apply | Ask | Change | Check | Deed | Delay | Drop | EffectAttack | EffectDamage | EffectEnd | EffectMove | Gm | Group | Heal | Leave | MaxHp | Pick | PickKind | PickNumber | PickWeapon | Regain | Reveal | RollValue | Save | Spend | Stabilise | Summon | Tally | Transform | UseAction)[]; around?: EffectArea | null; with_centre?: boolean; over?: EffectArea | null; at_random?: boolean; times?: string | null; up_to_hp?: string | null; shares?: string | null; to?: "actor" | "proxy" | "self" | "source" | "target" | "victim"; if?: If | null };
export type GroupPlayed = { type: "group_played"; group: string[]; target: string | null };
/** Give a combatant to a seat (an empty name is the GM), and say whether a bot plays it. */
export type HandOver = { type: "hand_over"; combatant: string; player?: string | null; bot?: boolean };
export type HandedOver = { type: "handed_over"; combatant: string; player: string | null; bot: boolean };
/** Damage of one type: `dice` and `terms` until it is rolled, and then its `total`. Extra damage has the `label` of whatever added it. `step` is its place in a blow's steps. */
export type Harm = { dice: string; terms: Term[]; type: string | null; label: string; rule: string; total: Total | null; step: number | null };
/** HP back, or temporary HP. It is rolled once for all the targets. */
export type Heal = { step: "heal"; heal: string; temporary?: boolean; revives?: boolean; fades?: boolean; up_to?: string | null; shared?: boolean; to?: "actor" | "proxy" | "self" | "source" | "target" | "victim"; if?: If | null };
/** With no roll, a foe was looking. */
export type Hid = { type: "hid"; combatant: string; hidden: boolean; roll: Total | null };
/** How long a spell lasts with a higher slot. */
export type Higher = { slot: number; lasts?: string | null; concentration?: boolean };
/** Add to a wave in reserve, or start one: new recruits, or combatants who leave the fight. */
export type HoldWave = { type: "hold_wave"; name: string; recruits?: Recruit[]; combatants?: string[] };
export type HouseRuleSet = { type: "house_rule_set"; name: string; in_force: boolean };
/** A blow on its way to one victim. */
export type Hurt = { type: "hurt"; within: ActionRef | null; answer: Answered | null; depth: number; use: EffectUse; moment: Moment; then: (ActAgain | Apply | Ask | Change | Check | Deed | Delay | Drop | EffectAttack | EffectDamage | EffectEnd | EffectMove | Gm | Group | Heal | Leave | MaxHp | Pick | PickKind | PickNumber | PickWeapon | Regain | Reveal | RollValue | Save | Spend | Stabilise | Summon | Tally | Transform | UseAction)[]; stage: "declared" | "landing" | "ready" };
/** A test of what is happening, and of those in it. */
export type If = { is?: string[]; is_any?: string[]; is_not?: string[]; named?: string[]; chosen_weapon?: boolean; ability?: ("charisma" | "constitution" | "dexterity" | "intelligence" | "strength" | "wisdom")[]; skill?: string[]; damage_type?: string[]; condition?: string[]; outcome?: ("critical" | "failure" | "fumble" | "hit" | "miss" | "success")[]; at_least?: string[] | null; at_most?: string[] | null; chose?: string; ally_within_ft_of_target?: number | null; moved_at_most_ft?: string | null; flanking?: boolean | null; charged_ft?: number | null; anyone?: Who | null; as_many_as?: number; self?: Who | null; target?: Who | null; actor?: Who | null; victim?: Who | null; source?: Who | null; any?: If[]; not?: If | null };
/** It has rolled for all of the `group`, which includes itself. */
export type InitiativeRolled = { type: "initiative_rolled"; combatant: string; roll: Total; group: string[] };
export type Joined = { type: "joined"; combatant: Combatant };
/** In a straight line. One that is `running` has had its run-up. */
export type Jump = { to: [number, number]; running: boolean };
export type Jumped = { type: "jumped"; combatant: string; feet: number };
/** What a lasting condition takes to another fight, such as how much it drains. */
export type KeptInstance = { name: string; values?: { [key: string]: number }; weapon?: string | null; tags?: string[] };
/** A new dice epoch, bound to a key by the key's SHA-256. */
export type KeyPledged = { type: "key_pledged"; epoch: number; pledge: string };
export type KeyRevealed = { type: "key_revealed"; epoch: number; key: string };
export type LairsActed = { type: "lairs_acted" };
/** A jump whose movement has been paid for. With a `landing`, only that last step is left. */
export type Leap = { type: "leap"; combatant: string; jump: Jump; landing: Walking | null; within: ActionRef | null; answer: Answered | null; depth: number };
/** A foe leaves the fight for good. One of the party stays on its roster. */
export type Leave = { step: "leave"; leave: boolean; to?: "actor" | "proxy" | "self" | "source" | "target" | "victim"; if?: If | null };
export type Left = { type: "left"; combatant: string };
/** For another plane, until it is placed again. */
export type LeftTheMap = { type: "left_the_map"; combatant: string };
export type LevelGained = { type: "level_gained"; combatant: string; level: number; hp: Total };
/** In the character's first class, unless `in_class` names another. */
export type LevelUp = { type: "level_up"; combatant: string; roll?: boolean; in_class?: string };
/** A lamp or a fire. It is dim for as far again. */
export type Light = { at: [number, number]; bright_ft?: number };
export type LightSet = { type: "light_set"; light: "bright" | "dark" | "dim" };
export type LimitLifted = { type: "limit_lifted"; combatant: string; what: string };
/** It has taken its `reaction` or its `bonus` action, or a trigger that is once a turn. */
export type LimitReached = { type: "limit_reached"; combatant: string; what: string };
/** Whether the loss that follows leaves it in the fight, at 0 HP. */
export type LingeringSet = { type: "lingering_set"; combatant: string; lingers: boolean };
/** These rules kept setting each other off, and the next was not fired. */
export type LoopStopped = { type: "loop_stopped"; name: string };
export type Manoeuvre = { type: "manoeuvre"; combatant: string; deed: "escape" | "grapple" | "hide" | "search" | "shove"; target: string | null; within: ActionRef | null; answer: Answered | null; depth: number };
/** A change to the HP maximum. It heals nothing, and HP above the new maximum are lost. */
export type MaxHp = { step: "max_hp"; max_hp: string; to?: "actor" | "proxy" | "self" | "source" | "target" | "victim"; if?: If | null };
/** Something that is so for as long as a creature has the definition. */
export type Modifier = { roll?: ("attack" | "attacked" | "check" | "damage" | "damage_taken" | "death_save" | "delay" | "healing" | "initiative" | "reaction" | "save" | "sought")[]; stat?: "ac" | "attacks" | "blindsight" | "burrow" | "charisma" | "climb" | "constitution" | "critical_range" | "darkvision" | "dc" | "dexterity" | "fly" | "intelligence" | "jump" | "proficiency" | "reactions" | "recovery" | "see_the_unseen" | "size" | "spared" | "speed" | "strength" | "swim" | "tremorsense" | "truesight" | "wisdom" | null; add?: string | null; type?: string | null; percent?: number | null; at_least?: string | null; at_most?: string | null; never_below?: string | null; down_to?: string | null; up_to?: string | null; counts_as?: string[]; advantage?: boolean; disadvantage?: boolean; no_advantage?: boolean; maximum?: boolean; die_at_least?: string | null; dice?: string | null; fails?: boolean; critical?: boolean; evades?: boolean; resist?: string[]; immune?: string[]; vulnerable?: string[]; immune_to?: string[]; ignores?: boolean; cannot?: ("act" | "approach" | "attack" | "be_moved" | "cast" | "change_shape" | "concentrate" | "gain_temporary_hp" | "harm" | "heal" | "hear" | "move" | "react" | "see" | "see_source" | "speak" | "take_actions" | "take_bonus_actions" | "teleport" | "use_items")[]; can?: ("be_a_proxy" | "go_unseen" | "heal_fully" | "hide" | "hide_behind_creatures" | "hover" | "ignore_difficult_ground" | "ignore_natural_difficult_ground" | "keep_speed" | "leave_safely" | "let_others_in" | "pass_creatures" | "pass_doors" | "pass_larger_creatures" | "pass_walls" | "see_in_magical_darkness" | "see_the_unseen" | "see_without_eyes" | "sense_by_proxy" | "share_squares")[]; if?: If | null };
/** Something that is happening: what predicates test, and what a trigger can change. The `actor` attacks, forces the save, makes the check or deals the damage. `terms` and the two edges are what triggers add before a roll. A roll is `reversed` if the other party threw it. */
export type Moment = { actor: string | null; victim: string | null; name: string; tags: string[]; level: number; id: string; terms: Term[]; advantage: Term[]; disadvantage: Term[]; total: Total | null; against: Total | null; reversed: boolean; outcome: "critical" | "failure" | "fumble" | "hit" | "miss" | "success" | null; forced: "critical" | "failure" | "fumble" | "hit" | "miss" | "success" | null; damage: Harm[]; leaves_hp: Term | null; cancelled: boolean; redirection: Redirection | null };
/** As far towards a place as it can. One who is prone first stands up, unless it `crawls`. One that `jumps` goes straight there from where it stands (SRD-6). */
export type Move = { type: "move"; combatant: string; to?: [number, number] | string | null; crawls?: boolean; jumps?: boolean };
/** Everyone who moved at one moment, and where each now stands. */
export type Moved = { type: "moved"; places: { [key: string]: [number, number] | string } };
export type Narrate = { type: "narrate"; text: string };
export type Narrated = { type: "narrated"; seat: string; text: string };
/** For when nobody is left to wait for. If it names a round, that one must be next. */
export type NextRound = { type: "next_round"; round?: number | null };
export type Note = { name: string; text: string };
export type NotesSet = { type: "notes_set"; text: string };
export type NumberField = { kind: "number"; name: string; label: string; default: number; minimum: number; maximum: number };
/** An action that is on no sheet. A `condition` of 0 `rounds` lasts until removed. */
export type OneOff = { type: "one_off"; combatant: string; name: string; target: string; range_ft?: number; roll?: "attack" | "none" | "save"; ability?: "charisma" | "constitution" | "dexterity" | "intelligence" | "strength" | "wisdom"; save?: "charisma" | "constitution" | "dexterity" | "intelligence" | "strength" | "wisdom"; damage?: string; healing?: string; condition?: string; rounds?: number };
/** The first command of an encounter: an encounter file, with every reference filled in. */
export type Open = { type: "open"; ruleset: string; title: string; options: Options; board?: Grid | Zones | null; recruits?: Recruit[]; waves?: Wave[]; notes?: string; fog?: Fog | null; packs?: Pack[] };
export type Opened = { type: "opened"; ruleset: string; title: string; options: Options; board: Grid | Zones | null };
/** The `provoker` is about to step `to` a place. With none, the GM has allowed the attack. */
export type Opportunity = { type: "opportunity"; combatant: string; provoker: string; to: [number, number] | string | null; within: ActionRef | null; answer: Answered | null; depth: number };
/** One answer to a question. */
export type Option = { name: string; do?: (ActAgain | Apply | Ask | Change | Check | Deed | Delay | Drop | EffectAttack | EffectDamage | EffectEnd | EffectMove | Gm | Group | Heal | Leave | MaxHp | Pick | PickKind | PickNumber | PickWeapon | Regain | Reveal | RollValue | Save | Spend | Stabilise | Summon | Tally | Transform | UseAction)[]; if?: If | null };
export type Options = { diagonals?: "5" | "5-10-5"; initiative?: "each" | "sides"; average_damage?: boolean; quick_potions?: boolean };
export type OrderGiven = { type: "order_given"; combatant: string; order: "ask" | "fight" | "guard" };
/** Several commands as one commit: all of them, in order, or none. */
export type OrderGroup = { type: "order_group"; orders: (AddCondition | AddRules | Answer | Attack | Attempt | CallFor | DealDamage | DropRule | EditSheet | EndCondition | EndTurn | ForceSave | GiveEdge | GiveOrder | GrantBonus | HandOver | LevelUp | Move | NextRound | OneOff | PlayGroup | Provoke | Put | Ready | Release | Remove | Rename | Reorder | ResizeGrid | Rest | RestoreHp | SetBackdrop | SetGauge | SetOwnDice | SetPortrait | SetSecrecy | SetStandingAnswer | TakeTurn | UseFeature)[] };
/** A creature's chance to take a legendary or lair action. */
export type OutOfTurn = { type: "out_of_turn"; combatant: string; takes: "lair" | "legendary"; within: ActionRef | null; answer: Answered | null; depth: number };
/** No period is a pause. */
export type PaceSet = { type: "pace_set"; period_ms: number | null };
/** Its house rules are in force from when it joins a fight. Its rules `options`, by game, are for a table to take up. They change no fight. */
export type Pack = { name: string; credit?: string; definitions?: Definition[]; creatures?: StatBlock[]; options?: { [key: string]: { [key: string]: unknown } } };
/** Its definitions follow. It `replaces` those with these keys, which the party had brought. */
export type PackAdded = { type: "pack_added"; name: string; entries: string[]; replaces: string[] };
export type PaintFog = { type: "paint_fog"; covered: boolean; boxes: [number, number, number, number][] };
export type PaintScenery = { type: "paint_scenery"; kind: "ground" | "path" | "paving" | "planks" | "rock" | "treasure" | "trees" | "water"; boxes: [number, number, number, number][] };
/** One round goes by, in a game with no clock of its own. */
export type PassTime = { type: "pass_time" };
export type Pause = { type: "pause" };
/** You pick creatures, and steps are done to them. */
export type Pick = { step: "pick"; pick: Who; do?: (ActAgain | Apply | Ask | Change | Check | Deed | Delay | Drop | EffectAttack | EffectDamage | EffectEnd | EffectMove | Gm | Group | Heal | Leave | MaxHp | Pick | PickKind | PickNumber | PickWeapon | Regain | Reveal | RollValue | Save | Spend | Stabilise | Summon | Tally | Transform | UseAction)[]; else?: (ActAgain | Apply | Ask | Change | Check | Deed | Delay | Drop | EffectAttack | EffectDamage | EffectEnd | EffectMove | Gm | Group | Heal | Leave | MaxHp | Pick | PickKind | PickNumber | PickWeapon | Regain | Reveal | RollValue | Save | Spend | Stabilise | Summon | Tally | Transform | UseAction)[]; count?: string; among_targets?: boolean; near_target_ft?: number | null; nearest?: boolean; optional?: boolean; to?: "actor" | "proxy" | "self" | "source" | "target" | "victim"; if?: If | null };
/** You pick a kind of creature that ships, to `summon` or `transform` into as `choice`. */
export type PickKind = { step: "pick_kind"; pick_kind: string[]; do?: (ActAgain | Apply | Ask | Change | Check | Deed | Delay | Drop | EffectAttack | EffectDamage | EffectEnd | EffectMove | Gm | Group | Heal | Leave | MaxHp | Pick | PickKind | PickNumber | PickWeapon | Regain | Reveal | RollValue | Save | Spend | Stabilise | Summon | Tally | Transform | UseAction)[]; challenge?: string; divided_by?: number; count?: string; splits?: boolean; size_at_most?: number | null; lacks?: string[]; usually?: string[]; to?: "actor" | "proxy" | "self" | "source" | "target" | "victim"; if?: If | null };
/** You pick a number for each target in turn. */
export type PickNumber = { step: "pick_number"; pick_number: string; up_to: string; do?: (ActAgain | Apply | Ask | Change | Check | Deed | Delay | Drop | EffectAttack | EffectDamage | EffectEnd | EffectMove | Gm | Group | Heal | Leave | MaxHp | Pick | PickKind | PickNumber | PickWeapon | Regain | Reveal | RollValue | Save | Spend | Stabilise | Summon | Tally | Transform | UseAction)[]; in_all?: string | null; to?: "actor" | "proxy" | "self" | "source" | "target" | "victim"; if?: If | null };
/** You pick one of the target's weapons, which `chosen_weapon` then tests for. */
export type PickWeapon = { step: "pick_weapon"; pick_weapon: If; do?: (ActAgain | Apply | Ask | Change | Check | Deed | Delay | Drop | EffectAttack | EffectDamage | EffectEnd | EffectMove | Gm | Group | Heal | Leave | MaxHp | Pick | PickKind | PickNumber | PickWeapon | Regain | Reveal | RollValue | Save | Spend | Stabilise | Summon | Tally | Transform | UseAction)[]; to?: "actor" | "proxy" | "self" | "source" | "target" | "victim"; if?: If | null };
export type PlaceField = { kind: "place"; name: string; label: string; default: [number, number] | string; area: SchemasOffersArea | null };
/** Put somewhere at a stroke, with no squares between. */
export type Placed = { type: "placed"; combatant: string; place: [number, number] | string };
/** A roll to hit for damage. It has a reach, a range, or both when it can be thrown. A `spell` attack is magical, and no weapon attack. */
export type PlainAttack = { name: string; bonus: number; damage: string; damage_type?: string | null; extra_damage?: Damage[]; reach_ft?: number | null; range_ft?: number | null; long_range_ft?: number | null; spell?: boolean };
/** It and the rest of its group play this round's turns, on any `target` (SRD-21). */
export type PlayGroup = { type: "play_group"; combatant: string; target?: string | null };
/** Let the rules go on from where a rewind stopped them. */
export type PlayOn = { type: "play_on" };
export type PlayedOn = { type: "played_on" };
export type PortraitSet = { type: "portrait_set"; combatant: string; portrait: string | null };
/** What a sheet needs in order to name a feature. */
export type Prerequisites = { level?: number; has?: string[]; classes?: string[] };
/** A question for whoever controls `combatant`, or for the GM when there is none. `resume` is all that the ruleset needs to go on. A prompt that `holds` keeps the table waiting. Its answer goes on with the `action` that asked it. */
export type Prompt = { id: string; combatant: string | null; question: string; replies: Reply[]; default: string; resume: Announce | Asking | AttackAgain | AttackRoll | AttemptRoll | Cue | D20CombatChecksImprovise | D20Roll | DamageRoll | DeathSave | DoSteps | Expire | Hurt | Leap | Manoeuvre | Opportunity | OutOfTurn | Roll | RollInitiative | Slay | Take | TakeAction | TakeOff | TakeTest | Targeting | Triggered | Use | Using | Walk | Walking; rule: string; holds: boolean; action: ActionRef | null };
/** No reply means that the question was withdrawn. */
export type PromptClosed = { type: "prompt_closed"; prompt: string; reply: string | null };
export type Prompted = { type: "prompted"; prompt: Prompt };
/** The GM allows an opportunity attack that no map has brought about (ALL-7). */
export type Provoke = { type: "provoke"; combatant: string; provoker: string };
export type Put = { type: "put"; combatant: string; place: [number, number] | string };
/** An opportunity attack on the `provoker`, or with none whatever it had readied. */
export type Reacted = { type: "reacted"; combatant: string; provoker: string | null };
/** With no `action`, it has readied a move. */
export type Readied = { type: "readied"; combatant: string; action: string | null; when: string; slot: number | null; choice: string | null };
/** An action, or with none a move, for `when` something happens (SRD-11). */
export type Ready = { type: "ready"; combatant: string; action?: string | null; when?: string; slot?: number | null; choice?: string | null };
export type RechargeRolled = { type: "recharge_rolled"; combatant: string; action: string; roll: Total; needs: number };
export type Recovered = { type: "recovered"; combatant: string };
/** A combatant about to join. Gauges that it does not bring start as its sheet says. Names on its sheet mean its own `definitions` before any others. `creatures` are those that it can summon or become, for a fight whose packs lack them. `character` is its id in its table's party. */
export type Recruit = { name: string; side: "foes" | "party"; sheet: Sheet; player?: string | null; place?: [number, number] | string | null; size?: number; secrecy?: Secrecy | null; gauges?: { [key: string]: Gauge }; conditions?: string[]; portrait?: string | null; definitions?: Definition[]; answers?: { [key: string]: "always" | "ask" | "never" }; instances?: KeptInstance[]; creatures?: StatBlock[]; character?: string | null };
/** Its attack or spell of this `name` is turned on a new `target`, by the rule `why`. */
export type Redirected = { type: "redirected"; combatant: string; name: string; target: string; why: Term };
/** A rule has turned something from its target: `to` another, or to whoever `picker` names. */
export type Redirection = { why: Term; to: string | null; picker: string | null };
export type Redo = { type: "redo" };
/** Something given back to a pool. */
export type Regain = { step: "regain"; regain: string; amount?: string; grows?: boolean; to?: "actor" | "proxy" | "self" | "source" | "target" | "victim"; if?: If | null };
/** What it has readied. A move goes to the `aim`. */
export type Release = { type: "release"; combatant: string; target?: string | null; also?: string[]; aim?: [number, number] | string | null; on_ground?: boolean };
export type Remove = { type: "remove"; combatant: string };
export type Rename = { type: "rename"; combatant: string; name: string };
export type Renamed = { type: "renamed"; combatant: string; name: string };
/** The GM sets an initiative, and whether it wins a tie (SRD-3). */
export type Reorder = { type: "reorder"; combatant: string; initiative: number; first?: boolean };
export type Reordered = { type: "reordered"; combatant: string; initiative: number; first: boolean };
export type RepeatedSave = { on: ("after_hit" | "attack" | "attack_rolled" | "attacked" | "begins" | "check" | "check_rolled" | "critical_hit" | "damage_dealt" | "damage_rolled" | "damaged" | "ends" | "enters" | "falls" | "fight_start" | "healed" | "hit" | "kill" | "long_rest" | "miss" | "moves" | "rest" | "save" | "save_failed" | "save_passed" | "save_rolled" | "targeted" | "touched" | "turn_end" | "turn_start" | "use" | "used" | "was_attacked" | "was_hit" | "was_missed" | "would_be_hit" | "would_die" | "would_fail_save" | "would_fall" | "would_miss" | "would_take_damage")[]; ability: "charisma" | "constitution" | "dexterity" | "intelligence" | "strength" | "wisdom"; dc: number };
/** One way to answer. Its fields may be named `text`, `number`, `target`, `place` or `faces`. */
export type Reply = { key: string; label: string; fields: (ChoiceField | ChoicesField | CombatantField | FacesField | NumberField | PlaceField | TextField)[]; weight: number };
/** The top left corner stays where it is. */
export type ResizeGrid = { type: "resize_grid"; width: number; height: number };
/** Its new width in squares. Of those, it has `grown` so many by modifiers. */
export type Resized = { type: "resized"; combatant: string; size: number; grown: number };
/** The party rests. On a short rest each spends up to `hit_dice`, while they do some good. */
export type Rest = { type: "rest"; length: "long" | "short"; hit_dice?: number };
export type Rested = { type: "rested"; length: "long" | "short" };
/** Healing, or `temporary` HP, of which the greater lot stands. */
export type RestoreHp = { type: "restore_hp"; combatant: string; amount: string; temporary?: boolean };
/** An end to hiding. */
export type Reveal = { step: "reveal"; reveal: boolean; to?: "actor" | "proxy" | "self" | "source" | "target" | "victim"; if?: If | null };
/** With `last_step`, it is stale unless that commit is still the last command of anyone's. */
export type Rewind = { type: "rewind"; to: number; fresh_dice?: boolean; reason?: string; last_step?: number | null };
/** A marker: the fight is now as it was at `to`, `midway` if the rules had more to do there. `asked_by` is the seat whose request it grants. `dice_changed` says that an epoch has ended since `to`, so that the rolls which followed it will not repeat. */
export type Rewound = { type: "rewound"; to: number; how: "redo" | "rewind" | "undo"; midway: boolean; reason: string; asked_by: string | null; dice_changed: boolean };
/** An attack, a save or a check. A game may subclass it, to carry more of its own. */
export type Roll = { type: "roll"; within: ActionRef | null; answer: Answered | null; depth: number; use: EffectUse; moment: Moment; step: Check | EffectAttack | Save; stage: "declared" | "ready" | "rolled" | "settled" };
export type RollFreely = { type: "roll_freely"; notation: string; secret?: boolean };
export type RollInitiative = { type: "roll_initiative"; combatant: string; within: ActionRef | null; answer: Answered | null; depth: number };
/** For a game with no event of its own. The combatant rolled, and `other` set the number. */
export type RollSettled = { type: "roll_settled"; combatant: string; kind: string; name: string; other: string | null; total: Total | null; against: Total; outcome: "critical" | "failure" | "fumble" | "hit" | "miss" | "success"; rule: string };
/** Dice whose result later steps can use. */
export type RollValue = { step: "roll"; roll: string; as?: string; to?: "actor" | "proxy" | "self" | "source" | "target" | "victim"; if?: If | null };
export type RolledFreely = { type: "rolled_freely"; seat: string; notation: string; total: Total; secret: boolean };
/** The GM rules in this commit, or acts for a player (ALL-3). Its marks say on which actions. */
export type Ruled = { type: "ruled" };
/** A player's share of the dice, which counts if it comes before the epoch's first roll. */
export type Salt = { type: "salt"; pledge: string; salt: string };
export type Salted = { type: "salted"; seat: string; salt: string };
/** A saving throw by each target. Its damage is rolled once for them all. */
export type Save = { step: "save"; save: "charisma" | "constitution" | "dexterity" | "intelligence" | "strength" | "wisdom"; dc?: string | null; fail?: (ActAgain | Apply | Ask | Change | Check | Deed | Delay | Drop | EffectAttack | EffectDamage | EffectEnd | EffectMove | Gm | Group | Heal | Leave | MaxHp | Pick | PickKind | PickNumber | PickWeapon | Regain | Reveal | RollValue | Save | Spend | Stabilise | Summon | Tally | Transform | UseAction)[]; half?: boolean; succeed?: (ActAgain | Apply | Ask | Change | Check | Deed | Delay | Drop | EffectAttack | EffectDamage | EffectEnd | EffectMove | Gm | Group | Heal | Leave | MaxHp | Pick | PickKind | PickNumber | PickWeapon | Regain | Reveal | RollValue | Save | Spend | Stabilise | Summon | Tally | Transform | UseAction)[]; advantage_if?: If | null; disadvantage_if?: If | null; to?: "actor" | "proxy" | "self" | "source" | "target" | "victim"; if?: If | null };
/** Something that its targets save against, such as a breath. With no area it has one target, within `range_ft` or else within reach. A burst with no range is centred on the creature. `recharge` is the lowest face of a d6 that brings it back. */
export type SaveAbility = { name: string; ability: "charisma" | "constitution" | "dexterity" | "intelligence" | "strength" | "wisdom"; dc: number; damage?: Damage[]; half_on_save?: boolean; area?: Spread | null; range_ft?: number | null; condition?: string | null; recharge?: number | null; uses_a_day?: number | null; condition_rounds?: number | null };
/** A combatant's whole sheet, which its own game takes in place of adopting the stat block. `basis` is the stat block as it was saved, less its definitions. Edits are told by it. */
export type SavedSheet = { ruleset: string; sheet: { [key: string]: unknown }; basis?: StatBlock | null };
export type SceneShown = { type: "scene_shown"; shown: boolean };
export type SceneryPainted = { type: "scenery_painted"; kind: "ground" | "path" | "paving" | "planks" | "rock" | "treasure" | "trees" | "water"; boxes: [number, number, number, number][] };
/** What an effect would cover, for a map to show while it is aimed. A burst is centred on what is picked, and `size_ft` is its radius. A cone or a line starts at the combatant `origin` and runs `size_ft` towards what is picked. A cube or a wall is centred on what is picked, and a wall stands across the way from the `origin`. Walls cut it off, unless it goes `through_walls`, or `spreads` round their corners. */
export type SchemasOffersArea = { shape: "burst" | "cone" | "cube" | "line" | "wall"; size_ft: number; origin: string | null; width_ft: number; spreads: boolean; through_walls: boolean };
/** Add a creature from the few numbers that a GM can make up on the spot. */
export type SchemasSceneCommandsImprovise = { type: "improvise"; name: string; hp: number; ac: number; attack_bonus?: number; damage?: string; side?: "foes" | "party"; presence?: "hidden" | "shown" | "unlocated"; place?: [number, number] | string | null };
export type Scores = { strength?: number; dexterity?: number; constitution?: number; intelligence?: number; wisdom?: number; charisma?: number };
export type Searched = { type: "searched"; combatant: string; roll: Total };
/** What those who do not control a combatant may know of it. Though clients are sent it, it refuses unknown keys: a misspelt one would give a secret away. */
export type Secrecy = { presence?: "hidden" | "shown" | "unlocated"; alias?: string | null; health?: "exact" | "unshown" | "words" };
export type SecrecyChanged = { type: "secrecy_changed"; combatant: string; secrecy: Secrecy };
export type Senses = { darkvision?: number; blindsight?: number; tremorsense?: number; truesight?: number };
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
export type SetOwnDice = { type: "set_own_dice"; combatant: string; own_dice: boolean };
export type SetPace = { type: "set_pace"; period_ms: number };
export type SetPortrait = { type: "set_portrait"; combatant: string; portrait: string | null };
/** What is left out stays as it is. An empty alias removes the alias. */
export type SetSecrecy = { type: "set_secrecy"; combatant: string; presence?: "hidden" | "shown" | "unlocated" | null; health?: "exact" | "unshown" | "words" | null; alias?: string | null };
/** Whether a definition's optional trigger fires unasked. */
export type SetStandingAnswer = { type: "set_standing_answer"; combatant: string; name: string; answer: "always" | "ask" | "never" };
export type SetTheme = { type: "set_theme"; theme: "cave" | "desert" | "dungeon" | "ice" | "meadow" | "paper" | "timber" };
/** How long the table waits for a player before taking their default. 0 is for ever. */
export type SetTimeout = { type: "set_timeout"; seconds: number };
/** The GM's word on something improvised (ALL-6). */
export type Settled = { type: "settled"; combatant: string; attempt: string; worked: boolean; text: string };
/** For as long as the condition `instance` lasts. Its `gauges` are its health in that shape. */
export type ShapeChanged = { type: "shape_changed"; combatant: string; instance: string; sheet: Sheet; gauges: { [key: string]: Gauge }; size: number; definitions: string[]; keeps_hp: boolean; keeps_uses: boolean };
export type ShapeRestored = { type: "shape_restored"; combatant: string };
export type Sheet = { hp: number; ac: number; class?: string; level?: number; race?: string; without?: string[]; challenge?: number | null; armour?: "heavy" | "light" | "medium" | "none"; speed_ft?: number; speeds?: Speeds; hovers?: boolean; senses?: Senses; proficiencies?: string[] | null; skills?: string[]; expertise?: string[]; creature_type?: string; icon?: string; features?: string[]; uses?: { [key: string]: number }; resistances?: string[]; immunities?: string[]; vulnerabilities?: string[]; condition_immunities?: string[]; choices?: { [key: string]: string[] | number | string }; actions: Action[]; scores?: Scores; proficiency?: number; saves?: ("charisma" | "constitution" | "dexterity" | "intelligence" | "strength" | "wisdom")[]; casting?: "charisma" | "constitution" | "dexterity" | "intelligence" | "strength" | "wisdom"; attacks?: number; hit_die?: 3 | 4 | 5 | 6 | 7 | 8 | 10 | 12 | 14 | 16 | 20 | 24 | 30; class_features?: boolean; ac_by_features?: boolean; notes?: Note[]; own_dice?: boolean };
export type SheetChanged = { type: "sheet_changed"; combatant: string; sheet: Sheet };
/** Changed by a person, not by a rule. */
export type SheetEdited = { type: "sheet_edited"; combatant: string; sheet: Sheet; seat: string };
export type Shoved = { type: "shoved"; combatant: string; target: string; landed: boolean; roll: Total; resistance: Total };
/** Before Begin: let the players see the map and the foes, or keep both from them. */
export type ShowScene = { type: "show_scene"; shown?: boolean };
/** For as long as the condition `instance` lasts. With None, it is now its own side. */
export type SideChanged = { type: "side_changed"; combatant: string; side: "foes" | "party"; player: string | null; bot: boolean; instance: string | null };
/** The sides with nobody left standing, whenever that changes (ALL-9). */
export type SidesDown = { type: "sides_down"; sides: ("foes" | "party")[] };
/** The party's view of a foe opened or closed. */
export type SightChanged = { type: "sight_changed"; combatant: string; in_sight: boolean };
/** A death with no damage, which triggers may yet cancel. */
export type Slay = { type: "slay"; within: ActionRef | null; answer: Answered | null; depth: number; use: EffectUse; moment: Moment };
export type Speeds = { fly?: number; swim?: number; climb?: number; burrow?: number };
/** On its own turn. */
export type SpellCast = { type: "spell_cast"; combatant: string; spell: "bonus" | "cantrip" | "levelled" };
/** Something taken from a pool. In an amount, `rage_left` is what the pool Rage holds. */
export type Spend = { step: "spend"; spend: string; amount?: string; to?: "actor" | "proxy" | "self" | "source" | "target" | "victim"; if?: If | null };
/** `size_ft` is a burst's radius, or the length of a cone or line. `width_ft` is a line's. */
export type Spread = { shape: "burst" | "cone" | "line"; size_ft: number; width_ft?: number };
/** An end to dying, in a game that has it. The creature stays down. */
export type Stabilise = { step: "stabilise"; stabilise: boolean; to?: "actor" | "proxy" | "self" | "source" | "target" | "victim"; if?: If | null };
export type StandingAnswerSet = { type: "standing_answer_set"; combatant: string; name: string; answer: "always" | "ask" | "never" };
/** A monster, or with any `classes` a character. `multiattack` names one attack for each blow of the sequence. `weapons`, `spells` and `trained_skills` are bare names, as people type them. `hp` is the maximum. `features` names its definitions, and `definitions` holds those that are its own. `speeds` and `senses` are in feet. `ac` includes what its `items` add. `without` names the usual picks of its class that a character did not choose. */
export type StatBlock = { name: string; hp: number; ac: number; attacks?: PlainAttack[]; multiattack?: string[]; scores?: Scores; proficiency?: number; speed_ft?: number; size?: number; armour?: string[]; saves?: { [key: string]: number }; skills?: { [key: string]: number }; resistances?: string[]; immunities?: string[]; vulnerabilities?: string[]; condition_immunities?: string[]; traits?: Trait[]; save_abilities?: SaveAbility[]; classes?: ClassLevels[]; weapons?: string[]; spells?: string[]; trained_skills?: string[]; initiative?: number | null; current_hp?: number | null; creature_type?: string; features?: string[]; definitions?: Definition[]; challenge?: number | null; size_name?: "gargantuan" | "huge" | "large" | "medium" | "small" | "tiny" | null; speeds?: { [key: string]: number }; hovers?: boolean; senses?: { [key: string]: number }; casting?: Casting | null; saved?: SavedSheet | null; items?: string[]; without?: string[]; icon?: string };
/** Creatures that join your side where you aimed, and leave when the effect ends. */
export type Summon = { step: "summon"; summon: string; count?: string; hp?: string | null; turns_hostile?: boolean; at_most?: string | null; anchors?: boolean; then?: (ActAgain | Apply | Ask | Change | Check | Deed | Delay | Drop | EffectAttack | EffectDamage | EffectEnd | EffectMove | Gm | Group | Heal | Leave | MaxHp | Pick | PickKind | PickNumber | PickWeapon | Regain | Reveal | RollValue | Save | Spend | Stabilise | Summon | Tally | Transform | UseAction)[]; to?: "actor" | "proxy" | "self" | "source" | "target" | "victim"; if?: If | null };
/** An action, if it is in range. One that `repeats` makes all of its attacks on one target. */
export type Take = { type: "take"; combatant: string; action: TakeAction; repeats: boolean; one_off: Action | null; within: ActionRef | null; answer: Answered | null; depth: number };
/** An action by its name, which is yet to be paid for. */
export type TakeAction = { type: "take_action"; combatant: string; name: string; targets: string[]; aim: [number, number] | string | null; slot: number | null; choice: string | null; within: ActionRef | null; answer: Answered | null; depth: number };
/** Its player is asked first if the jump would provoke anyone. */
export type TakeOff = { type: "take_off"; combatant: string; jump: Jump; within: ActionRef | null; answer: Answered | null; depth: number };
/** With an `attempt`, it settles something improvised. */
export type TakeTest = { type: "take_test"; combatant: string; test: string; dc: number; attempt: string; within: ActionRef | null; answer: Answered | null; depth: number };
/** It goes next, of those who may go in any order (SRD-22). */
export type TakeTurn = { type: "take_turn"; combatant: string };
/** A count that its condition `instance` keeps. */
export type Tallied = { type: "tallied"; combatant: string; instance: string; name: string; value: number };
/** A count that this condition keeps, from 0. Its amounts can use it by name. */
export type Tally = { step: "tally"; tally: string; by?: string; to?: "actor" | "proxy" | "self" | "source" | "target" | "victim"; if?: If | null };
/** An action whose targets may ward it off. `left` are those who are yet to have the chance. */
export type Targeting = { type: "targeting"; within: ActionRef | null; answer: Answered | null; depth: number; use: EffectUse; moment: Moment; steps: (ActAgain | Apply | Ask | Change | Check | Deed | Delay | Drop | EffectAttack | EffectDamage | EffectEnd | EffectMove | Gm | Group | Heal | Leave | MaxHp | Pick | PickKind | PickNumber | PickWeapon | Regain | Reveal | RollValue | Save | Spend | Stabilise | Summon | Tally | Transform | UseAction)[]; left: string[] };
/** Whom an action may be aimed at. */
export type Targets = { count?: string; apart_ft?: number | null; from_first_ft?: number | null; if?: Who | null };
/** Its temporary HP go as the condition `instance` ends. With None, they stay. */
export type TemporaryHpLent = { type: "temporary_hp_lent"; combatant: string; instance: string | null };
/** One part of a sum: the rule that adds it, the commit that caused it, the dice behind it. */
export type Term = { label: string; value: number; rule: string; seq: number | null; dice: Die[] };
/** A check or a save. With no roll it failed outright. The DC is `against`'s, or the GM's. */
export type Tested = { type: "tested"; combatant: string; test: string; passed: boolean; roll: Total | null; dc: Total; rule: string; against: string | null; secret: boolean; avoided: Total | null };
export type TextField = { kind: "text"; name: string; label: string; default: string; suggestions: string[]; multiline: boolean };
export type ThemeSet = { type: "theme_set"; theme: "cave" | "desert" | "dungeon" | "ice" | "meadow" | "paper" | "timber" };
export type TimePassed = { type: "time_passed"; now: number };
export type TimeoutSet = { type: "timeout_set"; seconds: number };
/** A computed number. Its terms always add up to its value. */
export type Total = { value: number; terms: Term[] };
/** Something that the GM plays by hand. */
export type Trait = { name: string; text: string };
/** Another creature's shape and HP, until those run out or `shape` is ended. */
export type Transform = { step: "transform"; transform: string; keeps_mind?: boolean; keeps_scores?: boolean; keeps_hp?: boolean; hp_at_most?: string | null; then?: (ActAgain | Apply | Ask | Change | Check | Deed | Delay | Drop | EffectAttack | EffectDamage | EffectEnd | EffectMove | Gm | Group | Heal | Leave | MaxHp | Pick | PickKind | PickNumber | PickWeapon | Regain | Reveal | RollValue | Save | Spend | Stabilise | Summon | Tally | Transform | UseAction)[]; to?: "actor" | "proxy" | "self" | "source" | "target" | "victim"; if?: If | null };
/** Steps that are done when something happens. Their target is the other creature in it. */
export type Trigger = { on: ("after_hit" | "attack" | "attack_rolled" | "attacked" | "begins" | "check" | "check_rolled" | "critical_hit" | "damage_dealt" | "damage_rolled" | "damaged" | "ends" | "enters" | "falls" | "fight_start" | "healed" | "hit" | "kill" | "long_rest" | "miss" | "moves" | "rest" | "save" | "save_failed" | "save_passed" | "save_rolled" | "targeted" | "touched" | "turn_end" | "turn_start" | "use" | "used" | "was_attacked" | "was_hit" | "was_missed" | "would_be_hit" | "would_die" | "would_fail_save" | "would_fall" | "would_miss" | "would_take_damage")[]; do: (ActAgain | Apply | Ask | Change | Check | Deed | Delay | Drop | EffectAttack | EffectDamage | EffectEnd | EffectMove | Gm | Group | Heal | Leave | MaxHp | Pick | PickKind | PickNumber | PickWeapon | Regain | Reveal | RollValue | Save | Spend | Stabilise | Summon | Tally | Transform | UseAction)[]; of?: "ally" | "anyone" | "foe" | "self"; if?: If | null; optional?: boolean; reaction?: boolean; bonus?: boolean; once_a_turn?: boolean; first_chance?: boolean; once_a_casting?: boolean; free?: boolean; while_down?: boolean };
/** The `trigger` of a definition that the `owner` has, perhaps as the `instance`. */
export type Triggered = { type: "triggered"; definition: Definition; trigger: Trigger; hook: "after_hit" | "attack" | "attack_rolled" | "attacked" | "begins" | "check" | "check_rolled" | "critical_hit" | "damage_dealt" | "damage_rolled" | "damaged" | "ends" | "enters" | "falls" | "fight_start" | "healed" | "hit" | "kill" | "long_rest" | "miss" | "moves" | "rest" | "save" | "save_failed" | "save_passed" | "save_rolled" | "targeted" | "touched" | "turn_end" | "turn_start" | "use" | "used" | "was_attacked" | "was_hit" | "was_missed" | "would_be_hit" | "would_die" | "would_fail_save" | "would_fall" | "would_miss" | "would_take_damage"; owner: string; subject: string; moment: Moment; instance: Condition | null; within: ActionRef | null; answer: Answered | null; depth: number };
export type TurnBegan = { type: "turn_began"; combatant: string };
export type TurnEnded = { type: "turn_ended"; combatant: string };
/** The start or the end of the turn that a combatant has once it has begun `number` turns. */
export type TurnMark = { combatant: string; number: number; at_end: boolean };
export type TurnStarted = { type: "turn_started"; combatant: string };
/** It is immune to a condition that would have come. */
export type Unaffected = { type: "unaffected"; combatant: string; condition: string };
/** Take back the last command that a person gave, with all that followed from it. From a player it is their own last command, and a request if it needs the GM's agreement. With `last_step`, it is stale unless that commit is the command that it would take back. */
export type Undo = { type: "undo"; fresh_dice?: boolean; reason?: string; last_step?: number | null };
export type UndoAsked = { type: "undo_asked"; seat: string; to: number; reason: string };
export type UndoDeclined = { type: "undo_declined"; seat: string };
/** An action whose time has been spent. It may be one that was `readied`. */
export type Use = { type: "use"; combatant: string; action: TakeAction; one_off: Action | null; readied: boolean; within: ActionRef | null; answer: Answered | null; depth: number };
/** Another of your actions, as in a multiattack. */
export type UseAction = { step: "use"; use: string[]; to?: "actor" | "proxy" | "self" | "source" | "target" | "victim"; if?: If | null };
/** The GM can work any door, and a player one that their character stands at. */
export type UseDoor = { type: "use_door"; door: number; open: boolean };
/** An action from a definition, aimed at a `target` and any who are `also` meant, or a place. With no `slot`, a spell takes the lowest that will do. `on_ground` only switches a form between a `target` and an `aim`. */
export type UseFeature = { type: "use_feature"; combatant: string; name: string; target?: string | null; also?: string[]; aim?: [number, number] | string | null; slot?: number | null; choice?: string | null; on_ground?: boolean };
/** It uses a definition: by choice, or `on` a hook. `cause` is the commit that gave it one. Here and below, `owed_to` is an unseen creature without which it would not have happened. */
export type Used = { type: "used"; combatant: string; name: string; rule: string; is_spell: boolean; targets: string[]; slot: number | null; choices: string[]; on: "after_hit" | "attack" | "attack_rolled" | "attacked" | "begins" | "check" | "check_rolled" | "critical_hit" | "damage_dealt" | "damage_rolled" | "damaged" | "ends" | "enters" | "falls" | "fight_start" | "healed" | "hit" | "kill" | "long_rest" | "miss" | "moves" | "rest" | "save" | "save_failed" | "save_passed" | "save_rolled" | "targeted" | "touched" | "turn_end" | "turn_start" | "use" | "used" | "was_attacked" | "was_hit" | "was_missed" | "would_be_hit" | "would_die" | "would_fail_save" | "would_fall" | "would_miss" | "would_take_damage" | null; cause: number | null; owed_to: string | null; aim: [number, number] | string | null };
/** An action that has been paid for, and is about to take effect. */
export type Using = { type: "using"; within: ActionRef | null; answer: Answered | null; depth: number; use: EffectUse; moment: Moment; definition: Definition; steps: (ActAgain | Apply | Ask | Change | Check | Deed | Delay | Drop | EffectAttack | EffectDamage | EffectEnd | EffectMove | Gm | Group | Heal | Leave | MaxHp | Pick | PickKind | PickNumber | PickWeapon | Regain | Reveal | RollValue | Save | Spend | Stabilise | Summon | Tally | Transform | UseAction)[]; is_harmful: boolean };
/** Dice that a step rolled, or a roll that was thrown away for another. */
export type ValueRolled = { type: "value_rolled"; combatant: string; name: string; total: Total; rule: string; discarded: boolean; owed_to: string | null };
/** To a place, or into range for what it will `then` do. If it `warns`, its player is asked before it provokes anyone. The `spent` have had their chance at its next step. */
export type Walk = { type: "walk"; combatant: string; to: [number, number] | string | null; then: Take | null; crawls: boolean; warns: boolean; spent: string[]; within: ActionRef | null; answer: Answered | null; depth: number };
/** Movement spent, on so many `diagonals` or on standing up. */
export type Walked = { type: "walked"; combatant: string; feet: number; diagonals: number; stood_up: boolean; passed: number };
/** A walk, one square at a time: from the first of `path`, with so many `feet` gone. With no path, its player is asked for a place. */
export type Walking = { type: "walking"; use: EffectUse; step: EffectMove; combatant: string; path: [number, number][]; feet: number; within: ActionRef | null; answer: Answered | null; depth: number };
/** Reinforcements in reserve, which only the GM knows of. */
export type Wave = { name: string; recruits: Recruit[] };
/** These join the wave of that name in reserve. */
export type WaveHeld = { type: "wave_held"; wave: Wave };
/** A wave is in reserve no longer. If it `arrives`, its members join in this commit. */
export type WaveReleased = { type: "wave_released"; name: string; arrives: boolean };
/** Words for one seat. The GM reads every whisper. */
export type Whisper = { type: "whisper"; to: string; text: string };
export type Whispered = { type: "whispered"; seat: string; to: string; text: string };
/** A test of one creature. */
export type Who = { side?: "ally" | "foe" | null; other?: boolean; is_source?: boolean; has?: string[]; has_from_you?: string[]; gave_you?: string[]; lacks?: string[]; lacks_from_you?: string[]; creature_type?: string[]; not_creature_type?: string[]; size_at_most?: number | null; challenge_at_most?: number | null; hp_at_most?: string | null; hp_at_least?: string | null; hurt?: boolean | null; down?: boolean | null; dead?: boolean | null; dead_within?: string | null; immune_to?: string[]; score_at_most?: { [key: string]: number }; can?: ("act" | "approach" | "attack" | "be_moved" | "cast" | "change_shape" | "concentrate" | "gain_temporary_hp" | "harm" | "heal" | "hear" | "move" | "react" | "see" | "see_source" | "speak" | "take_actions" | "take_bonus_actions" | "teleport" | "use_items")[]; within_ft?: number | null; gap_at_most_ft?: number | null; near_zone_ft?: number | null; in_a_wall?: boolean | null; seen?: boolean | null; sees_you?: boolean | null; light?: ("bright" | "dark" | "dim")[]; beyond_ft?: string | null };
/** It only held a place in a draft, and is not of the table's party. */
export type Withdrawn = { type: "withdrawn"; combatant: string };
/** The stack of work that a question has interrupted, next task last. None, once resumed. */
export type WorkLeft = { type: "work_left"; tasks: (Announce | Asking | AttackAgain | AttackRoll | AttemptRoll | Cue | D20CombatChecksImprovise | D20Roll | DamageRoll | DeathSave | DoSteps | Expire | Hurt | Leap | Manoeuvre | Opportunity | OutOfTurn | Roll | RollInitiative | Slay | Take | TakeAction | TakeOff | TakeTest | Targeting | Triggered | Use | Using | Walk | Walking)[] };
/** A try at grappling the `target`, or at an escape from it. */
export type Wrestled = { type: "wrestled"; combatant: string; target: string; deed: "escape" | "grapple"; won: boolean; roll: Total; resistance: Total };
/** A border goes both ways, whichever of its two zones lists it. */
export type Zone = { name: string; neighbours?: string[] };
/** Where the zone of its condition `instance` now lies. */
export type ZoneMoved = { type: "zone_moved"; combatant: string; instance: string; name: string; aim: [number, number] | string | null; origin: [number, number] | string | null; inside: string[] };
export type Zones = { type: "zones"; zones: Zone[] };
