// Written by schemas/generate.py. Do not edit.

/** The command is durable, as commit `seq`. Its patch has already been sent. */
export type Accepted = { type: "accepted"; id: string; seq: number };
/** A command for the live encounter, with the latest marker that the sender knows of. With `seen`, the sender's latest commit, it is stale if it comes late to a changed fight. */
export type Act = { type: "act"; id: string; encounter: string; marker: number; command: unknown; faces?: number[]; seen?: number | null };
/** Another action now, in the game's own way. */
export type ActAgain = { step: "act_again"; act_again: boolean; to: "actor" | "proxy" | "self" | "source" | "target" | "victim"; if: If | null };
/** Whoever sits in a seat. A player controls the combatants that name their seat. */
export type Actor = { role: "gm" | "player" | "spectator"; seat: string };
/** `source` is the id of whoever causes it, such as the grappler or the one who is feared. */
export type AddCondition = { type: "add_condition"; combatant: string; name: string; lasts: "rounds" | "ticks" | "until_acts" | "until_removed"; length: number; until_acts: string | null; source: string };
/** Give a guest the seat that they asked for, or else a new one with their character. */
export type Admit = { type: "admit"; request: string };
/** The token of a guest's seat. It is their socket's last frame. */
export type Admitted = { type: "admitted"; token: string };
/** For the GM: a creature of the bestiary, as the ruleset in play has it. Unless a `library` is named, it is looked for in the table's, the host's, and then among ours. */
export type AdoptCreature = { type: "adopt_creature"; name: string; library?: "host" | "table" | null };
export type AllowPhysicalDice = { type: "allow_physical_dice"; allowed: boolean };
/** A change to the spells that a creature has. It passes over those that it could not change. */
export type Alteration = { named: string[]; tagged: string[]; levels: number[]; up_to_level: string | null; takes: "action" | "bonus" | "free" | "lair" | "legendary" | null; range_ft: number | null; doubles: "duration" | "range" | "target" | null; half: boolean; uses: string | null; tags: string[]; if: If | null };
export type Answer = Comparison | Explanation | Matches | Outline | Reel | Report | Retractions | StoryPart | Trace;
export type Answered = { type: "answered"; id: string; answer: Comparison | Explanation | Matches | Outline | Reel | Report | Retractions | StoryPart | Trace };
/** A condition. With no end of its own it lasts as the definition does, or until removed. */
export type Apply = { step: "apply"; apply: Definition | string; lasts: string | null; until: "it_acts" | "its_turn_ends" | "its_turn_starts" | "this_turn_ends" | "you_act" | "your_turn_ends" | "your_turn_starts" | null; save_ends: ("after_hit" | "attack" | "attack_rolled" | "attacked" | "begins" | "check" | "check_rolled" | "critical_hit" | "damage_dealt" | "damage_rolled" | "damaged" | "ends" | "enters" | "falls" | "fight_start" | "healed" | "hit" | "kill" | "long_rest" | "miss" | "moves" | "rest" | "save" | "save_failed" | "save_passed" | "save_rolled" | "targeted" | "touched" | "turn_end" | "turn_start" | "use" | "used" | "was_attacked" | "was_hit" | "was_missed" | "would_be_hit" | "would_die" | "would_fail_save" | "would_fall" | "would_miss" | "would_take_damage")[]; outlasts: boolean; lasts_times: string; while_down: boolean; then: (ActAgain | Apply | Ask | Attack | Change | Check | Deed | Delay | Drop | EffectDamage | EffectTally | End | Gm | Group | Heal | Leave | MaxHp | Move | Pick | PickKind | PickNumber | PickWeapon | Regain | Reveal | RollValue | Save | Spend | Stabilise | Summon | Transform | UseAction)[]; to: "actor" | "proxy" | "self" | "source" | "target" | "victim"; if: If | null };
/** What an effect would cover, for a map to show while it is aimed. A burst is centred on what is picked, and `size_ft` is its radius. A cone or a line starts at the combatant `origin` and runs `size_ft` towards what is picked. A cube or a wall is centred on what is picked, and a wall stands across the way from the `origin`. Walls cut it off, unless it goes `through_walls`, or `spreads` round their corners. */
export type Area = { shape: "burst" | "cone" | "cube" | "line" | "wall"; size_ft: number; origin: string | null; width_ft: number; spreads: boolean; through_walls: boolean };
/** For the host or a GM. */
export type Arrange = { type: "arrange"; id: string; errand: CountSecrets | DrawQrCode | DrawUp | ListRulesets };
export type Arranged = { type: "arranged"; id: string; answer: DrawnUp | QrCode | RulesetsListed | SecretsCounted };
export type Arrangement = DrawnUp | QrCode | RulesetsListed | SecretsCounted;
/** A question. The first option is the default. */
export type Ask = { step: "ask"; ask: string; options: EffectOption[]; of: "gm" | "self" | "target"; to: "actor" | "proxy" | "self" | "source" | "target" | "victim"; if: If | null };
/** With no `character`, the guest will make their own. One who is `returning` asks for the seat that plays the `character`, or else has their `name`. */
export type AskToJoin = { type: "ask_to_join"; id: string; name: string; character?: string | null; returning?: boolean };
/** Give it to a seat. With an empty name it is the GM's. */
export type AssignCharacter = { type: "assign_character"; character: string; player: string };
/** An attack roll, settled in the game's own way. */
export type Attack = { step: "attack"; attack: "melee" | "ranged"; times: string | null; hit: (ActAgain | Apply | Ask | Attack | Change | Check | Deed | Delay | Drop | EffectDamage | EffectTally | End | Gm | Group | Heal | Leave | MaxHp | Move | Pick | PickKind | PickNumber | PickWeapon | Regain | Reveal | RollValue | Save | Spend | Stabilise | Summon | Transform | UseAction)[]; miss: (ActAgain | Apply | Ask | Attack | Change | Check | Deed | Delay | Drop | EffectDamage | EffectTally | End | Gm | Group | Heal | Leave | MaxHp | Move | Pick | PickKind | PickNumber | PickWeapon | Regain | Reveal | RollValue | Save | Spend | Stabilise | Summon | Transform | UseAction)[]; advantage_if: If | null; disadvantage_if: If | null; to: "actor" | "proxy" | "self" | "source" | "target" | "victim"; if: If | null };
/** The host has the server copy its whole store to a new file in its data folder. */
export type BackUp = { type: "back_up"; id: string };
/** The picture under a grid, whose top left corner is at the picture's pixel (`x`, `y`). Only the GM is shown it, since its id fetches the whole picture. */
export type Backdrop = { picture: string; pixels_per_square: number; x: number; y: number };
export type BackedUp = { type: "backed_up"; id: string; path: string; commits: number };
export type BackupPart = { type: "backup_part"; id: string; data: string };
/** The newest first. A server on Redis keeps none, and has no `folder`. */
export type BackupsListed = { type: "backups_listed"; id: string; folder: string | null; backups: DatedBackup[]; problem: string | null };
/** The finished runs whose length was from `first` to `last`, and those that the party won. */
export type Bar = { first: number; last: number; runs: number; won: number };
/** For the GM or a player. `clear` has the keys of overrides to drop. A player may give any level to a character that `is_new`. */
export type BuildSheet = { type: "build_sheet"; sheet?: { [key: string]: unknown } | null; before?: { [key: string]: unknown } | null; answers?: { [key: string]: string[] | number | string }; character?: string | null; is_new?: boolean; clear?: string[] };
/** It is empty if the game has no builder, or if the sheet is no character's. `warnings` are rules that the choices break, and that a GM may waive. */
export type BuiltSheet = { type: "built_sheet"; sheet: { [key: string]: unknown } | null; card: Card | null; questions: (NumberQuestion | PickQuestion)[]; overrides: Override[]; warnings: string[] };
/** Only those who control the combatant are shown its `secrecy`, and its id as a `character`. Only the GM is shown `known_as`, when the players know it by another number. Here and elsewhere, an `icon` is the name of one of the Game Icons. */
export type Card = { id: string; name: string; side: "foes" | "party"; player: string | null; yours: boolean; down: boolean; place: [number, number] | string | null; size: number; meters: Meter[]; tags: Tag[]; sections: Section[]; secrecy: Secrecy | null; portrait: string | null; known_as: string | null; character: string | null; icon: string };
/** A company that can carry a tunnel. `about` says what using it means. `install` is a command that installs its program on the server's system, if one is known. */
export type CarrierView = { id: "cloudflare" | "tailscale"; title: string; about: string; program: string; installed: boolean; install: string | null; download_page: string };
/** The chance of each outcome, as a reduced fraction such as "11/20". They add up to 1. A case is `taken` if it is the one that the command would bring about. None is where they stand for the values that a secret number might have. */
export type Case = { label: string; chances: { [key: string]: string }; taken: boolean };
/** A monster's spellcasting. `slots` has how many it has of each level, from the 1st. */
export type Casting = { ability: "charisma" | "constitution" | "dexterity" | "intelligence" | "strength" | "wisdom"; level: number; slots: number[] };
/** Whom a command's area would take in, as they now stand. `text` says so in a sentence. A client asks before it sends a command that would harm `friends` of its user. */
export type Catch = { caught: string[]; friends: string[]; text: string };
/** A share of the runs, with its 95% interval. */
export type Chance = { share: number; low: number; high: number };
/** A change to whatever set off the trigger, before it lands. */
export type Change = { step: "change"; change: "add" | "add_damage" | "advantage" | "cancel" | "disadvantage" | "halve_damage" | "leave_hp" | "outcome" | "redirect" | "reduce_damage" | "reroll" | "reroll_damage"; by: string; type: string | null; outcome: "critical" | "failure" | "fumble" | "hit" | "miss" | "success" | null; up_to: number | null; picked_by: "actor" | "self" | null; to: "actor" | "proxy" | "self" | "source" | "target" | "victim"; if: If | null };
/** Answered by `done`. */
export type ChangeParty = { type: "change_party"; id: string; command: AssignCharacter | DeleteCharacter | EditCharacter | SendIn | SetAside };
export type ChangeView = { at_ms: number; text: string; by: string | null; where: string | null };
/** As it would start a fight now. It has no `card` if its game cannot make one of it. Only the GM is shown its `changes`, the latest first. It has its `sheet` if it was asked for. */
export type CharacterView = { id: string; ruleset: string; game: string; name: string; player: string | null; aside: boolean; card: Card | null; changes: ChangeView[]; revision: number; sheet: { [key: string]: unknown } | null };
/** An ability check by each target. */
export type Check = { step: "check"; check: string; dc: string | null; succeed: (ActAgain | Apply | Ask | Attack | Change | Check | Deed | Delay | Drop | EffectDamage | EffectTally | End | Gm | Group | Heal | Leave | MaxHp | Move | Pick | PickKind | PickNumber | PickWeapon | Regain | Reveal | RollValue | Save | Spend | Stabilise | Summon | Transform | UseAction)[]; fail: (ActAgain | Apply | Ask | Attack | Change | Check | Deed | Delay | Drop | EffectDamage | EffectTally | End | Gm | Group | Heal | Leave | MaxHp | Move | Pick | PickKind | PickNumber | PickWeapon | Regain | Reveal | RollValue | Save | Spend | Stabilise | Summon | Transform | UseAction)[]; by_you: boolean; to: "actor" | "proxy" | "self" | "source" | "target" | "victim"; if: If | null };
/** For the GM: what an entry that is being written means. It is JSON, or else TOML. */
export type CheckEntry = { type: "check_entry"; kind: "action" | "class" | "condition" | "creature" | "feature" | "house_rule" | "item" | "race" | "spell" | "trait"; entry: { [key: string]: unknown } | string };
export type CheckForecast = { type: "check" };
/** One thing to pick. Once picked, its own fields join the form. */
export type Choice = { value: boolean | number | string | null; label: string; fields: (ChoiceField | ChoicesField | CombatantField | FacesField | NumberField | PlaceField | TextField)[] };
export type ChoiceField = { kind: "choice"; name: string; label: string; choices: Choice[]; default: boolean | number | string | null };
export type ChoicesField = { kind: "choices"; name: string; label: string; choices: Choice[]; default: string[]; most: number | null };
/** The name is empty for a character whose class is not known. */
export type ClassLevels = { name: string; level: number };
export type ClientFrame = Act | Arrange | AskToJoin | BackUp | ChangeParty | Collect | Consult | Enquire | Export | Foresee | Found | GuestHello | Hello | HostHello | Knock | ListBackups | ListParty | ListTables | Manage | Nudge | Ping | Pull | ReadBackup | Recall | Share | StopAsking | UploadFile | UploadLog | UploadPicture | Watch | Weigh;
/** Ask for part of an answer that is `held`, from `offset` bytes into it. */
export type Collect = { type: "collect"; id: string; answer: string; offset: number; most_bytes: number };
/** Part of a held answer, as far as the byte offset `reached`. */
export type Collected = { type: "collected"; id: string; text: string; reached: number };
/** `among` is null when any card of the view will do. */
export type CombatantField = { kind: "combatant"; name: string; label: string; default: string; among: string[] | null; area: Area | null };
export type CompareMoments = { type: "compare"; first: number; second: number };
export type Comparison = { type: "comparison"; differences: Difference[] };
export type Consult = { type: "consult"; id: string; query: AdoptCreature | BuildSheet | CheckEntry | DownloadLibrary | ExplainFile | FillIn | GetEditor | GetEntry | GetForms | GetHouseRules | GetSheet | ListPacks | ListRemoved | ListRules | MusterFile | PreviewFile | PutBack | RemoveRule | SaveCombatant | SaveEntry | SaveFight | SearchBestiary | SearchOptions | SetOptions | ShelveFile | SwitchRule | TakeDown | TryEntry | Unshelve };
export type Consulted = { type: "consulted"; id: string; answer: BuiltSheet | CreaturesFound | CurrentSheet | EditorForms | EntryChecked | EntryFound | EntryTried | Explained | Forms | FreshSheet | Glances | HouseRulesFound | KeptPacks | LibraryChanged | MapFound | Mustered | OptionsFound | PackFound | RemovedListed | RulesListed | SavedFile | Shelved | StatBlocks | Unshelved };
/** What opening an encounter's full record would let the players read. */
export type CountSecrets = { type: "count_secrets"; table: string; encounter: string };
/** What a creature must be. A key that is left out allows any. */
export type CreatureFilter = { least_challenge?: number | null; most_challenge?: number | null; creature_type?: string; size?: "gargantuan" | "huge" | "large" | "medium" | "small" | "tiny" | null };
/** In the file's order. `warnings` are about the file as a whole. */
export type CreaturesFound = { type: "creatures_found"; creatures: Sighting[]; warnings: string[]; skipped: Skipped[] };
/** What a line shows: `by` does something called `name` to those it is `on`. A save or a check is rolled by the one it is `on`. Whatever a seat may not know is left out. An `area` spreads from its user if it has no `centre`. After harm or healing of an `amount`, the vital gauge whose key is `gauge` has so much `left`. */
export type Cue = { kind: "attack" | "check" | "condition" | "death" | "fall" | "harm" | "heal" | "place" | "rise" | "save" | "trigger" | "use"; by?: string | null; on?: string[]; name?: string; outcome?: "critical" | "failure" | "fumble" | "hit" | "miss" | "success" | null; throw?: Throw | null; delivery?: "melee" | "ranged" | "spell" | null; damage_type?: string; area?: [number, number, number, number][]; centre?: [number, number] | null; amount?: number | null; gauge?: string | null; left?: number | null; icon?: string };
/** An edit names the `revision` that it was based on. */
export type CurrentSheet = { type: "current_sheet"; revision: number; sheet: { [key: string]: unknown } };
/** The last commit that a client has seen. */
export type Cursor = { encounter: string; seq: number; hash: string };
export type Curve = { gauge: string; label: string; readings: Reading[] };
/** The public fight for replaying offline. `after` is the `more_after` of the last part. */
export type CutReel = { type: "reel"; after?: number };
export type Damage = { dice: string; damage_type: string | null };
export type DatedBackup = { name: string; size_bytes: number; made_ms: number; before_upgrade: boolean };
/** One of the game's basic actions, which you take against the target if it needs one. */
export type Deed = { step: "deed"; deed: "escape" | "grapple" | "hide" | "search" | "shove"; to: "actor" | "proxy" | "self" | "source" | "target" | "victim"; if: If | null };
/** A condition, spell, feature, trait, action, item or house rule. */
export type Definition = { name: string; kind: "action" | "class" | "condition" | "feature" | "house_rule" | "item" | "race" | "spell" | "trait"; note: string; icon: string; not_offered: string; no_effect: string; rule: string; tags: string[]; values: { [key: string]: { [key: string]: string } | string }; quiet: boolean; brings: { [key: string]: string[] }; picks: { [key: string]: { [key: string]: string[] } }; requires: Prerequisites | null; one_of: string[]; slots: { [key: string]: number[] }; alters: Alteration[]; includes: string[]; suppresses: string[]; modifiers: Modifier[]; triggers: Trigger[]; zone: EffectZone | null; grants: Definition[]; stacks: boolean; outlasts: boolean; inside: boolean; undispellable: boolean; plane: "ethereal" | "far" | null; controls: boolean; worsens_to: string | null; medium: "climb" | "swim" | null; ends_on: ("after_hit" | "attack" | "attack_rolled" | "attacked" | "begins" | "check" | "check_rolled" | "critical_hit" | "damage_dealt" | "damage_rolled" | "damaged" | "ends" | "enters" | "falls" | "fight_start" | "healed" | "hit" | "kill" | "long_rest" | "miss" | "moves" | "rest" | "save" | "save_failed" | "save_passed" | "save_rolled" | "targeted" | "touched" | "turn_end" | "turn_start" | "use" | "used" | "was_attacked" | "was_hit" | "was_missed" | "would_be_hit" | "would_die" | "would_fail_save" | "would_fall" | "would_miss" | "would_take_damage")[]; ends_if: If | null; do: (ActAgain | Apply | Ask | Attack | Change | Check | Deed | Delay | Drop | EffectDamage | EffectTally | End | Gm | Group | Heal | Leave | MaxHp | Move | Pick | PickKind | PickNumber | PickWeapon | Regain | Reveal | RollValue | Save | Spend | Stabilise | Summon | Transform | UseAction)[]; rides_on: string[]; takes: "action" | "bonus" | "free" | "lair" | "legendary"; if: If | null; aim: "ally" | "foe" | "place" | "self"; either_side: boolean; range_ft: number; long_range_ft: number | null; through_walls: boolean; must_see: boolean; targets: Targets; area: EffectArea | null; choices: EffectChoice[]; must_choose: boolean; concentration: boolean; lasts: string | null; dismiss: "action" | "bonus" | "free" | "lair" | "legendary" | null; higher: Higher[]; ability: "charisma" | "constitution" | "dexterity" | "intelligence" | "strength" | "wisdom" | null; attack_bonus: string | null; dc: string | null; imod: number | null; casting_time: string | null; level: number | null; uses: string | null; pool: string | null; cost: number; refill: "fight" | "long_rest" | "never" | "short_rest" | "turn"; regains: string | null; recharge: number | null };
/** A later next action, in a game that counts ticks. */
export type Delay = { step: "delay"; delay: string; to: "actor" | "proxy" | "self" | "source" | "target" | "victim"; if: If | null };
export type DelaySpectators = { type: "delay_spectators"; seconds: number };
/** Erase an encounter for good. `hash` is its last commit's, so none goes that was not saved. */
export type Delete = { type: "delete"; encounter: string; hash: string };
/** Only one that has been set aside. */
export type DeleteCharacter = { type: "delete_character"; character: string };
/** An option to compare, as it is set now. With no `values` it takes a whole number. */
export type Dial = { option: string; label: string; value: boolean | number | string; values: (boolean | number | string)[] };
/** One die as it fell. A Fudge die shows -1, 0 or 1. A die not `kept` adds nothing. */
export type Die = { sides: "F" | number; face: number; source: "entered" | "overridden" | "rolled"; kept: boolean; counts_as?: number };
/** One thing that differs, of a combatant or of the whole fight. Empty means absent. */
export type Difference = { combatant: string | null; name: string; what: string; first: string; second: string };
/** A `word` and a sentence for the finished runs. It `could_be` other words, if they are few. `falls` is the chance that someone in the party falls who was standing at the start. */
export type Difficulty = { word: string; text: string; could_be: string[]; falls: Chance };
/** The answer to a request that has nothing to bring back. */
export type Done = { type: "done"; id: string };
export type Door = { along: [number, number, number, number]; open: boolean };
/** For the GM: the table's library as one pack, in a `saved_file`. */
export type DownloadLibrary = { type: "download_library"; creatures?: boolean };
/** Add an encounter for the GM to arrange unseen, until a `switch` starts it. With `keep_party`, it holds places for the table's party, and a change to one is the party's. */
export type Draft = { type: "draft"; opening: unknown; keep_party?: boolean };
export type DrawQrCode = { type: "draw_qr_code"; link: string };
/** Make an `open` command. A title or options that are given replace the source's own. The host may name the `table` that it is for, whose library is then looked in, as a GM's is. */
export type DrawUp = { type: "draw_up"; source: FromFiles | FromNothing | FromSample; title?: string | null; options?: { [key: string]: unknown } | null; table?: string | null };
/** `opening` is for `found` or `prepare`. Each warning is of something read only in part. */
export type DrawnUp = { type: "drawn_up"; opening: unknown; warnings: string[] };
/** A fall to 0 HP, or death, with no damage dealt. */
export type Drop = { step: "drop"; drop: "dead" | "down"; to: "actor" | "proxy" | "self" | "source" | "target" | "victim"; if: If | null };
/** Make a draft from another, or from a fight as it stood just before it began. */
export type Duplicate = { type: "duplicate"; encounter: string; title?: string | null };
/** For the GM or its player. What is left out stays as it is. A `sheet` is a whole one, and is stale unless the character's is still at `revision`. */
export type EditCharacter = { type: "edit_character"; character: string; sheet?: { [key: string]: unknown } | null; revision?: number; name?: string | null; portrait?: string | null };
/** `schema` is a JSON Schema with `Definition` and `StatBlock` among its `$defs`. A key that has `suggests` takes the `words` of that name. `leads` has the keys that each type, and each kind of definition, shows from the start. */
export type EditorForms = { type: "editor_forms"; schema: { [key: string]: unknown }; leads: { [key: string]: string[] }; words: { [key: string]: string[] }; templates: Template[] };
/** Squares on the map. Walls cut it off. */
export type EffectArea = { shape: "burst" | "cone" | "cube" | "cylinder" | "line" | "wall"; size_ft: number; width_ft: number; affects: Who | null; extra_ft: string | null; beyond_ft: number; spreads: boolean; through_walls: boolean; bends: boolean; shortens: boolean; ring_ft: number | null; count: number; apart_ft: number | null };
/** A way to use an action, picked when it is declared. */
export type EffectChoice = { name: string; values: { [key: string]: { [key: string]: string } | string }; do: (ActAgain | Apply | Ask | Attack | Change | Check | Deed | Delay | Drop | EffectDamage | EffectTally | End | Gm | Group | Heal | Leave | MaxHp | Move | Pick | PickKind | PickNumber | PickWeapon | Regain | Reveal | RollValue | Save | Spend | Stabilise | Summon | Transform | UseAction)[]; imod: number; cost: number | null; if: If | null };
/** Several of these in a row are one blow. */
export type EffectDamage = { step: "damage"; damage: string; type: string | null; then: (ActAgain | Apply | Ask | Attack | Change | Check | Deed | Delay | Drop | EffectDamage | EffectTally | End | Gm | Group | Heal | Leave | MaxHp | Move | Pick | PickKind | PickNumber | PickWeapon | Regain | Reveal | RollValue | Save | Spend | Stabilise | Summon | Transform | UseAction)[]; spares: boolean; to: "actor" | "proxy" | "self" | "source" | "target" | "victim"; if: If | null };
/** One answer to a question. */
export type EffectOption = { name: string; do: (ActAgain | Apply | Ask | Attack | Change | Check | Deed | Delay | Drop | EffectDamage | EffectTally | End | Gm | Group | Heal | Leave | MaxHp | Move | Pick | PickKind | PickNumber | PickWeapon | Regain | Reveal | RollValue | Save | Spend | Stabilise | Summon | Transform | UseAction)[]; if: If | null };
/** A count that this condition keeps, from 0. Its amounts can use it by name. */
export type EffectTally = { step: "tally"; tally: string; by: string; to: "actor" | "proxy" | "self" | "source" | "target" | "victim"; if: If | null };
/** An area that lasts. Whoever is in it has a condition for as long as they stay. */
export type EffectZone = { shape: "burst" | "cone" | "cube" | "cylinder" | "line" | "wall"; size_ft: number; width_ft: number; affects: Who | null; extra_ft: string | null; beyond_ft: number; spreads: boolean; through_walls: boolean; bends: boolean; shortens: boolean; ring_ft: number | null; count: number; apart_ft: number | null; blocks: ("arrivals" | "movement" | "sight" | "teleports")[]; light: "bright" | "darkness" | "dim" | null; light_ft: number | null; difficult: boolean; cost: number; upwind: boolean; hazy: boolean; keeps_out: If | null; keeps_in: If | null; teleport_save: "charisma" | "constitution" | "dexterity" | "intelligence" | "strength" | "wisdom" | null; thing: "loose" | "solid" | null; thing_size: number; stops: If | null; cover: number; follows: boolean; if: If | null; gives: Definition | string | null; each_square: (ActAgain | Apply | Ask | Attack | Change | Check | Deed | Delay | Drop | EffectDamage | EffectTally | End | Gm | Group | Heal | Leave | MaxHp | Move | Pick | PickKind | PickNumber | PickWeapon | Regain | Reveal | RollValue | Save | Spend | Stabilise | Summon | Transform | UseAction)[] };
/** `keep_party` is a draft's. */
export type EncounterView = { id: string; title: string; ruleset: string; draft: boolean; keep_party: boolean; away: boolean; record_open: boolean };
/** The end of conditions. */
export type End = { step: "end"; end: string[]; only_one: boolean; given_by: Who | null; up_to_level: string | null; or_check: string | null; over: EffectArea | null; to: "actor" | "proxy" | "self" | "source" | "target" | "victim"; if: If | null };
/** From all its sources, unless it has the id of one `instance`. */
export type EndCondition = { type: "end_condition"; combatant: string; name: string; instance: string | null };
/** Those who were admitted keep their seats. */
export type EndInvitation = { type: "end_invitation" };
/** How many runs each side won. In a draw both fell, and in the unfinished the bots stalled. */
export type Endings = { party: number; foes: number; draw: number; unfinished: number };
/** Give a fight an `add` command, and seat any new player whom it names: both, or neither. */
export type Enlist = { type: "enlist"; encounter: string; marker: number; command: unknown };
/** A question about the past. The GM may ask it as another seat. */
export type Enquire = { type: "enquire"; id: string; encounter: string; enquiry: CompareMoments | CutReel | ListRewinds | OutlineFight | ReportFight | SearchStory | TraceCondition | TraceGauge | Why | WriteStory; seat?: string | null };
export type Enquiry = CompareMoments | CutReel | ListRewinds | OutlineFight | ReportFight | SearchStory | TraceCondition | TraceGauge | Why | WriteStory;
/** Something due for a combatant, at an absolute time if the game keeps time. */
export type Entry = { combatant: string; at: number | null; text: string };
/** One that could not be read has only a `fault`. */
export type EntryChecked = { type: "entry_checked"; kind: "action" | "class" | "condition" | "creature" | "feature" | "house_rule" | "item" | "race" | "spell" | "trait"; fault: Fault | null; entry: { [key: string]: unknown } | null; text: string; toml: string };
/** `entry` has only the keys that differ from their defaults. `pack` is for `add_rules`: the entry, with all that it needs from the libraries. */
export type EntryFound = { type: "entry_found"; entry: { [key: string]: unknown }; pack: { [key: string]: unknown } };
/** The `lines` of the moments in which it played a part, and a `summary` of the trial. */
export type EntryTried = { type: "entry_tried"; summary: string; lines: Line[] };
/** The dice in use. While `wants_salt`, a player's client sends a `salt` command. */
export type Epoch = { number: number; pledge: string; wants_salt: boolean };
export type Errand = CountSecrets | DrawQrCode | DrawUp | ListRulesets;
/** A condition that will end: `at` a time, or else as the combatant `until_acts` next acts. One that ends with a turn counts as ending when that combatant acts. With neither, it waits on someone whom this seat cannot see. */
export type Expiry = { combatant: string; condition: string; at: number | null; until_acts: string | null; icon: string };
/** For the GM: how one creature of an uploaded file was read. */
export type ExplainFile = { type: "explain_file"; file: string; record: number };
export type Explained = { type: "explained"; creature: StatBlock; entries: ExplainedEntry[] };
/** A trait, an action or a spell. `rule` is all of it that will run. */
export type ExplainedEntry = { name: string; kind: string; runs: "gm" | "none" | "part" | "rules"; sentences: ExplainedSentence[]; rule: string };
/** The source's words, and the `rule` that will run for them. */
export type ExplainedSentence = { text: string; understood: boolean; rule: string };
/** `grounds` are in the order of the commit's lines. `corrections` has those of them all. */
export type Explanation = { type: "explanation"; seq: number; unit: string; undone: boolean; grounds: Grounds[]; rules: { [key: string]: RuleText }; impetus: Impetus; corrections: Line[] };
/** Ask for the stored commits that follow `after`, a page at a time. It is for the host and the GM, and for players once the record is open. */
export type Export = { type: "export"; id: string; encounter: string; after?: number };
/** Commits exactly as they are stored. An empty page is the end. */
export type Exported = { type: "exported"; id: string; commits: string[] };
/** Physical dice. The value goes beside the command, as the frame's `faces`. */
export type FacesField = { kind: "faces"; name: string; label: string; default: number[] };
/** The shares of runs in which a combatant fell at some point, and was down at the end. */
export type Fate = { name: string; side: "foes" | "party"; falls: number; ends_down: number; gauges: Outlay[] };
/** `path` has the keys and positions that lead to it within the entry. */
export type Fault = { message: string; path: (number | string)[] };
/** For the GM or a player: the whole sheet that follows from a written one. */
export type FillIn = { type: "fill_in"; written: unknown };
export type Finding = BuiltSheet | CreaturesFound | CurrentSheet | EditorForms | EntryChecked | EntryFound | EntryTried | Explained | Forms | FreshSheet | Glances | HouseRulesFound | KeptPacks | LibraryChanged | MapFound | Mustered | OptionsFound | PackFound | RemovedListed | RulesListed | SavedFile | Shelved | StatBlocks | Unshelved;
/** A row has `.` for each square that is revealed, and `#` or nothing for the rest. */
export type Fog = { sight_ft: number; rows: string[] };
/** `label` is the option's value, in a comparison. `stalled` says why a run was unfinished. `win` is of all runs. `win_if_finished` is of those that finished, and is null if most did not. */
export type Forecast = { label: string; runs: number; win: Chance; endings: Endings; length: Length | null; fates: Fate[]; stalled: string; win_if_finished: Chance | null; difficulty: Difficulty | null };
/** The GM starts a forecast, asks how far it has got, or stops it. A `quick` one goes on beside the socket's other, with few runs and little time. */
export type Foresee = { type: "foresee"; id: string; wish: CheckForecast | StartForecast | StopForecast; quick?: boolean };
export type Foreseen = { type: "foreseen"; id: string; progress: Progress };
/** Add an encounter that goes on from commit `at` of another, which is left as it is. */
export type Fork = { type: "fork"; encounter: string; at: number; title?: string | null; switch?: boolean };
/** Two JSON Schemas, and the entries or words that the game knows for each key of a sheet. */
export type Forms = { type: "forms"; sheet: { [key: string]: unknown }; written_sheet: { [key: string]: unknown }; known: { [key: string]: unknown[] } };
/** The host starts a table, with its first encounter. */
export type Found = { type: "found"; id: string; name: string; opening: unknown };
/** A sheet, gauges and definitions that are ready for `add`, and the card that they make. A `warning` says what the ruleset leaves to the GM. */
export type FreshSheet = { type: "fresh_sheet"; sheet: { [key: string]: unknown }; gauges: { [key: string]: Gauge }; card: Card; warning: string | null; definitions: { [key: string]: unknown }[] };
/** One encounter file and any files that it names, each as `upload_file` sent it. */
export type FromFiles = { type: "files"; files: string[] };
export type FromNothing = { type: "nothing"; ruleset: string };
export type FromSample = { type: "sample"; ruleset: string; sample: string };
/** A number from 0 up to its maximum, if it has one. An empty `vital` gauge is a fall. */
export type Gauge = { label: string; value: number; maximum: number | null; vital: boolean; singular: string | null };
/** For the GM: what a page needs in order to draw the rule editor. */
export type GetEditor = { type: "get_editor" };
/** For the GM: a rule or a creature, to edit or to copy. */
export type GetEntry = { type: "get_entry"; kind: "action" | "class" | "condition" | "creature" | "feature" | "house_rule" | "item" | "race" | "spell" | "trait"; name: string; source?: "fight" | "host" | "ours" | "table" };
/** For the GM or a player: how a sheet is written under the ruleset in play. With a `character` of the table's party, it is under that character's ruleset. */
export type GetForms = { type: "get_forms"; character?: string | null };
/** For the GM: what the table's new fights start with. */
export type GetHouseRules = { type: "get_house_rules" };
/** For the GM, or the player who controls the combatant. */
export type GetSheet = { type: "get_sheet"; combatant: string };
/** One that is `shelved` is in a `library`. The others come with Fightlog. */
export type Glance = { name: string; hp: number; ac: number; attacks: PlainAttack[]; shelved: boolean; library: "host" | "table" | null; kind: string; icon: string };
/** A page of the `total` that were found. */
export type Glances = { type: "glances"; creatures: Glance[]; total: number };
/** Something that only a person can judge. The GM is asked to settle it. */
export type Gm = { step: "gm"; gm: string; to: "actor" | "proxy" | "self" | "source" | "target" | "victim"; if: If | null };
export type Grid = { type: "grid"; width: number; height: number; walls: [number, number, number, number][]; doors: Door[]; difficult: [number, number][]; backdrop: Backdrop | null; light: "bright" | "dark" | "dim"; lights: Light[]; windows: [number, number, number, number][]; theme: "cave" | "desert" | "dungeon" | "ice" | "meadow" | "paper" | "timber"; scenery: string[] };
/** A line, the ids of its rules and its terms' rules, and the earlier lines that it rests on. Only the GM is given `remedies`: the rulings that would take back what the line's action did, and has not been corrected already. `corrections` are the lines of those made to that action. */
export type Grounds = { line: Line; rules: string[]; causes: Line[]; remedies: (AddCondition | EndCondition | SetGauge)[]; corrections: Line[] };
/** Steps that share an `if`, or that have other targets. */
export type Group = { step: "do"; do: (ActAgain | Apply | Ask | Attack | Change | Check | Deed | Delay | Drop | EffectDamage | EffectTally | End | Gm | Group | Heal | Leave | MaxHp | Move | Pick | PickKind | PickNumber | PickWeapon | Regain | Reveal | RollValue | Save | Spend | Stabilise | Summon | Transform | UseAction)[]; else: (ActAgain | Apply | Ask | Attack | Change | Check | Deed | Delay | Drop | EffectDamage | EffectTally | End | Gm | Group | Heal | Leave | MaxHp | Move | Pick | PickKind | PickNumber | PickWeapon | Regain | Reveal | RollValue | Save | Spend | Stabilise | Summon | Transform | UseAction)[]; around: EffectArea | null; with_centre: boolean; over: EffectArea | null; at_random: boolean; times: string | null; up_to_hp: string | null; shares: string | null; to: "actor" | "proxy" | "self" | "source" | "target" | "victim"; if: If | null };
/** The first frame of someone who holds an invitation. The client makes the `secret`. */
export type GuestHello = { type: "guest_hello"; invitation: string; secret: string; paced?: boolean };
/** HP back, or temporary HP. It is rolled once for all the targets. */
export type Heal = { step: "heal"; heal: string; temporary: boolean; revives: boolean; fades: boolean; up_to: string | null; shared: boolean; to: "actor" | "proxy" | "self" | "source" | "target" | "victim"; if: If | null };
/** The answer is `size` bytes of JSON, for this socket to `collect`. */
export type Held = { type: "held"; id: string; size: number };
/** A seat's first frame. With a cursor, the client still holds the view at that commit. A client that is `paced` is sent `pending` and `held`, which keep a slow link usable. */
export type Hello = { type: "hello"; token: string; cursor?: Cursor | null; vantage?: Vantage; paced?: boolean };
/** How long a spell lasts with a higher slot. */
export type Higher = { slot: number; lasts: string | null; concentration: boolean };
export type HostHello = { type: "host_hello"; key: string; paced?: boolean };
/** The `packs` that come with Fightlog, and the `options` of the game that is in play. */
export type HouseRulesFound = { type: "house_rules"; packs: OptionalPack[]; options: { [key: string]: unknown } };
/** A test of what is happening, and of those in it. */
export type If = { is: string[]; is_any: string[]; is_not: string[]; named: string[]; chosen_weapon: boolean; ability: ("charisma" | "constitution" | "dexterity" | "intelligence" | "strength" | "wisdom")[]; skill: string[]; damage_type: string[]; condition: string[]; outcome: ("critical" | "failure" | "fumble" | "hit" | "miss" | "success")[]; at_least: string[] | null; at_most: string[] | null; chose: string; ally_within_ft_of_target: number | null; moved_at_most_ft: string | null; flanking: boolean | null; charged_ft: number | null; anyone: Who | null; as_many_as: number; self: Who | null; target: Who | null; actor: Who | null; victim: Who | null; source: Who | null; any: If[]; not: If | null };
/** The commit that set the rules going, and whose it was. */
export type Impetus = { seq: number; cause: "bot" | "pace" | "person" | "rules" | "timeout"; seat: string | null; text: string };
/** Its link is the server's address, `/join#`, and the token. It has no `token` if it was made under another host key. One that is `used_up` takes no more requests. */
export type InvitationView = { token: string | null; expires_ms: number; used_up: boolean; waiting: JoinRequestView[] };
/** Make a seat for a player. */
export type Invite = { type: "invite"; seat: string };
/** It replaces the table's last one, and whoever was waiting on that is turned away. */
export type IssueInvitation = { type: "issue_invitation"; hours?: number };
/** `character` is a name. With none, a guest who is not `returning` will make their own. Only the GM is told which `seat` a returning guest would get, and whether it is `in_use` now. That is null too if the node that answers cannot tell. */
export type JoinRequestView = { id: string; name: string; character: string | null; returning: boolean; seat: string | null; in_use: boolean | null };
export type KeptAs = { name: string; kept_as: string };
export type KeptPack = { name: string; library: "host" | "table" };
export type KeptPacks = { type: "kept_packs"; packs: KeptPack[] };
/** Answered by `done`. A browser cannot see the socket's own pings, so a quiet page asks. */
export type Knock = { type: "knock"; id: string };
export type Landmark = { seq: number; kind: "condition" | "correction" | "fall" | "harm" | "heading" | "healing" | "highlight" | "rewind" | "roll" | "ruling" | "talk"; text: string };
/** A foe leaves the fight for good. One of the party stays on its roster. */
export type Leave = { step: "leave"; leave: boolean; to: "actor" | "proxy" | "self" | "source" | "target" | "victim"; if: If | null };
/** Of the finished runs. Eight in ten lasted from `short` to `long`. */
export type Length = { unit: string; mean: number; short: number; median: number; long: number; bars: Bar[] };
export type LibraryChanged = { type: "library_changed" };
/** A lamp or a fire. It is dim for as far again. */
export type Light = { at: [number, number]; bright_ft: number };
/** One line of the story. A line that is not `undoable` is never struck through. `time` is the fight's own clock, and `cites` an earlier commit that the line is about. A `whisper` has the seat that sent it and the seat that it is for. Lines of one `action` share that id, even across commits. A part of an action, such as one blow of several, has the id of the whole, a dash, and more. Talk and rewinds have none. A line that there is something to show of has a `cue`. */
export type Line = { seq: number; at_ms: number; time: number; text: string; tone: "bad" | "good" | "great" | "heading" | "plain" | "quiet" | "speech"; sums: Sum[]; marks: ("bot" | "entered" | "overridden" | "ruling" | "secret" | "timeout")[]; rule: string; undoable: boolean; cites: number | null; whisper: string[]; action: string | null; cue: Cue | null };
/** With `up_to_date`, the server first takes one, unless nothing has changed since the last. */
export type ListBackups = { type: "list_backups"; id: string; up_to_date?: boolean };
/** For the GM or the host: the packs in either library. */
export type ListPacks = { type: "list_packs"; table?: string | null };
/** The GM is shown every character, and a player their own. One `character` has its sheet. */
export type ListParty = { type: "list_party"; id: string; character?: string | null };
/** For the GM: what was last removed or replaced, the latest first. */
export type ListRemoved = { type: "list_removed" };
export type ListRewinds = { type: "rewinds"; before?: number | null; limit?: number };
/** The rules with all these words in their names: those that are `kept`, or `ours`. The GM may ask for creatures as a `kind`. A player is told only of the rules that are on. */
export type ListRules = { type: "list_rules"; text?: string; kind?: "action" | "class" | "condition" | "creature" | "feature" | "house_rule" | "item" | "race" | "spell" | "trait" | null; source?: "kept" | "ours"; skip?: number; most?: number };
export type ListRulesets = { type: "list_rulesets" };
export type ListTables = { type: "list_tables"; id: string };
/** A house rule that is `on` is in each new fight. Players may choose any other that is. */
export type ListedRule = { name: string; kind: "action" | "class" | "condition" | "creature" | "feature" | "house_rule" | "item" | "race" | "spell" | "trait"; source: "fight" | "host" | "ours" | "table"; runs: "gm" | "none" | "part" | "rules" | null; text: string; on: boolean };
/** The answer to `guest_hello`, sent again whenever it changes. It is all that a guest sees. `table` is a name. `characters` are free, and those that are `played` have a seat to return to. `request` is the guest's latest, which is waiting unless it is `closed`. */
export type Lobby = { type: "lobby"; table: string; characters: OfferedCharacter[]; played: OfferedCharacter[]; request: JoinRequestView | null; closed: "character_taken" | "turned_away" | "withdrawn" | null };
/** The store no longer has a commit that `seat` was shown. It goes to that seat and the GM. With `table`, it was changes to the table that were lost, and `seq` counts in the table's own stream. */
export type Lost = { type: "lost"; encounter: string; seat: string; seq: number; table: boolean };
/** `percentile` is about how many players in a hundred would do worse with the same dice. */
export type Luck = { seat: string; dice: number; percentile: number; throws: Throws[] };
/** A command for a table: the GM's own, or the one that the host names. If the host names none, `restore` founds one. */
export type Manage = { type: "manage"; id: string; command: Admit | AllowPhysicalDice | DelaySpectators | Delete | Draft | Duplicate | EndInvitation | Enlist | Fork | Invite | IssueInvitation | OpenRecord | Prepare | PutAway | Rename | Restore | RevealKey | Revoke | Switch | TurnAway | Unseat; table?: string | null };
/** A grid for `set_board`. Its picture is stored. */
export type MapFound = { type: "map_found"; grid: Grid; warnings: string[] };
/** Oldest first. A page never splits a commit, so it may run past its limit. */
export type Matches = { type: "matches"; lines: Line[]; total: number; earlier: number | null };
/** A change to the HP maximum. It heals nothing, and HP above the new maximum are lost. */
export type MaxHp = { step: "max_hp"; max_hp: string; to: "actor" | "proxy" | "self" | "source" | "target" | "victim"; if: If | null };
/** A gauge as shown: in numbers, or in `words` alone. A `note` says how it comes back. */
export type Meter = { key: string; label: string; vital: boolean; value: number | null; maximum: number | null; words: string; note: string };
/** Something that is so for as long as a creature has the definition. */
export type Modifier = { roll: ("attack" | "attacked" | "check" | "damage" | "damage_taken" | "death_save" | "delay" | "healing" | "initiative" | "reaction" | "save" | "sought")[]; stat: "ac" | "attacks" | "blindsight" | "burrow" | "charisma" | "climb" | "constitution" | "critical_range" | "darkvision" | "dc" | "dexterity" | "fly" | "intelligence" | "jump" | "proficiency" | "reactions" | "recovery" | "see_the_unseen" | "size" | "spared" | "speed" | "strength" | "swim" | "tremorsense" | "truesight" | "wisdom" | null; add: string | null; type: string | null; percent: number | null; at_least: string | null; at_most: string | null; never_below: string | null; down_to: string | null; up_to: string | null; counts_as: string[]; advantage: boolean; disadvantage: boolean; no_advantage: boolean; maximum: boolean; die_at_least: string | null; dice: string | null; fails: boolean; critical: boolean; evades: boolean; resist: string[]; immune: string[]; vulnerable: string[]; immune_to: string[]; ignores: boolean; cannot: ("act" | "approach" | "attack" | "be_moved" | "cast" | "change_shape" | "concentrate" | "gain_temporary_hp" | "harm" | "heal" | "hear" | "move" | "react" | "see" | "see_source" | "speak" | "take_actions" | "take_bonus_actions" | "teleport" | "use_items")[]; can: ("be_a_proxy" | "go_unseen" | "heal_fully" | "hide" | "hide_behind_creatures" | "hover" | "ignore_difficult_ground" | "ignore_natural_difficult_ground" | "keep_speed" | "leave_safely" | "let_others_in" | "pass_creatures" | "pass_doors" | "pass_larger_creatures" | "pass_walls" | "see_in_magical_darkness" | "see_the_unseen" | "see_without_eyes" | "sense_by_proxy" | "share_squares")[]; if: If | null };
/** Movement on the map. In its steps, `feet` is how far it went. */
export type Move = { step: "move"; move: "aimed" | "aside" | "away" | "chosen" | "drift" | "random" | "teleport" | "toward" | "zone"; ft: string; walks: boolean; safely: boolean; of_zone: string | null; through: Who | null; carries: string[]; to: "actor" | "proxy" | "self" | "source" | "target" | "victim"; if: If | null; then: (ActAgain | Apply | Ask | Attack | Change | Check | Deed | Delay | Drop | EffectDamage | EffectTally | End | Gm | Group | Heal | Leave | MaxHp | Move | Pick | PickKind | PickNumber | PickWeapon | Regain | Reveal | RollValue | Save | Spend | Stabilise | Summon | Transform | UseAction)[]; stopped: (ActAgain | Apply | Ask | Attack | Change | Check | Deed | Delay | Drop | EffectDamage | EffectTally | End | Gm | Group | Heal | Leave | MaxHp | Move | Pick | PickKind | PickNumber | PickWeapon | Regain | Reveal | RollValue | Save | Spend | Stabilise | Summon | Transform | UseAction)[]; struck: (ActAgain | Apply | Ask | Attack | Change | Check | Deed | Delay | Drop | EffectDamage | EffectTally | End | Gm | Group | Heal | Leave | MaxHp | Move | Pick | PickKind | PickNumber | PickWeapon | Regain | Reveal | RollValue | Save | Spend | Stabilise | Summon | Transform | UseAction)[] };
/** For the GM: some creatures of an uploaded file, as the ruleset in play has them. */
export type MusterFile = { type: "muster_file"; file: string; summoned: Summons[] };
/** Recruits for `add`. */
export type Mustered = { type: "mustered"; recruits: { [key: string]: unknown }[] };
/** Something that stands before the table, such as open stakes or why the clock stopped. */
export type Notice = { combatant: string | null; text: string; stakes: boolean };
/** The GM calls for a player's attention. */
export type Nudge = { type: "nudge"; id: string; seat: string };
export type Nudged = { type: "nudged" };
export type NumberField = { kind: "number"; name: string; label: string; default: number; minimum: number; maximum: number };
export type NumberQuestion = { type: "number"; key: string; title: string; section: string; hint: string; first: boolean; new: boolean; value: number; least: number; most: number };
/** One roll. `brief` has the gist in a line, and `good` the successes, the best first. Where a command can touch several combatants, `about` is the one whose fate this roll settles. */
export type Odds = { title: string; brief: string; cases: Case[]; good: string[]; about: string | null };
/** The command to send is `command` with each field's value added under its name. `key` is unique in a view and the same from one view to the next. `weight` is how good the ruleset thinks the offer is with its defaults; a bot never takes one that weighs nothing. A `policy` sets a standing answer or habit, and does nothing now. */
export type Offer = { key: string; label: string; command: { [key: string]: unknown }; fields: (ChoiceField | ChoicesField | CombatantField | FacesField | NumberField | PlaceField | TextField)[]; group: "action" | "clock" | "downtime" | "history" | "prompt" | "request" | "ruling" | "table"; combatant: string | null; weight: number; hint: string; policy: boolean; icon: string; section: string; advised: boolean };
export type OfferedCharacter = { id: string; name: string };
/** Let the players export an encounter's whole log, secrets and all, or stop them. */
export type OpenRecord = { type: "open_record"; encounter: string; open?: boolean };
/** One step of an RFC 6902 patch. */
export type Operation = { op: "add" | "remove" | "replace"; path: string; value?: unknown };
/** Something to pick. `note` is a few words beside its name, and `text` is its rule. */
export type Option = { name: string; text: string; note: string };
export type OptionalPack = { name: string; text: string; on: boolean };
/** A page of the `total` that were found. */
export type OptionsFound = { type: "options_found"; options: Option[]; total: number };
/** What a gauge held at the `start`, and on average lost and had left. It may have refilled. */
export type Outlay = { label: string; vital: boolean; start: number; spent: number; left: number };
/** The live timeline. `times` pairs each tick or round with its first commit. `stops` are the commits at which this seat read a line, or saw a card or the time change. */
export type Outline = { type: "outline"; last: number; unit: string; times: [number, number][]; stops: number[]; landmarks: Landmark[] };
/** The places to jump to that come `after` a commit. */
export type OutlineFight = { type: "outline"; after?: number };
/** One forecast, or two on the same dice with the `difference` that the second makes. That is of the pairs in which both runs finished, and is null if most pairs did not. The two are `identical` if every run went the same way in both. */
export type Outlook = { title: string; seed: number; forecasts: Forecast[]; difference: Chance | null; caveat: string; identical: boolean; unplayed: Unplayed[] };
/** A figure, or an entry of a list, that is not what the choices give. Both are in words. */
export type Override = { key: string; title: string; change: "added" | "removed" | "set"; value: string; derived: string };
/** Its house rules are in force from when it joins a fight. Its rules `options`, by game, are for a table to take up. They change no fight. */
export type Pack = { name: string; credit: string; definitions: Definition[]; creatures: StatBlock[]; options: { [key: string]: { [key: string]: unknown } } };
/** How much of it the rules run, and its `text` in plain words. */
export type PackEntry = { name: string; kind: string; runs: "gm" | "none" | "part" | "rules"; text: string };
/** To keep it would replace the table's pack of that name, if it `is_kept`. `namesakes` are the different entries that have its entries' names in the table's library. */
export type PackFound = { type: "pack_found"; name: string; entries: PackEntry[]; is_kept: boolean; namesakes: PackEntry[]; options: PackOptions[] };
/** One game's `options` for `set_options`. It `replaces` some that the table has chosen. */
export type PackOptions = { ruleset: string; title: string; text: string; options: { [key: string]: unknown }; replaces: boolean };
export type PartyListed = { type: "party_listed"; id: string; characters: CharacterView[] };
/** From the view at `since` to the view at the cursor, with the lines and walks between. */
export type Patch = { type: "patch"; since: number; cursor: Cursor; operations: Operation[]; lines: Line[]; walks: Walk[] };
/** Keep waiting: a request is still being read or worked on, or the next frame is this long. */
export type Pending = { type: "pending"; next_bytes: number };
/** You pick creatures, and steps are done to them. */
export type Pick = { step: "pick"; pick: Who; do: (ActAgain | Apply | Ask | Attack | Change | Check | Deed | Delay | Drop | EffectDamage | EffectTally | End | Gm | Group | Heal | Leave | MaxHp | Move | Pick | PickKind | PickNumber | PickWeapon | Regain | Reveal | RollValue | Save | Spend | Stabilise | Summon | Transform | UseAction)[]; else: (ActAgain | Apply | Ask | Attack | Change | Check | Deed | Delay | Drop | EffectDamage | EffectTally | End | Gm | Group | Heal | Leave | MaxHp | Move | Pick | PickKind | PickNumber | PickWeapon | Regain | Reveal | RollValue | Save | Spend | Stabilise | Summon | Transform | UseAction)[]; count: string; among_targets: boolean; near_target_ft: number | null; nearest: boolean; optional: boolean; to: "actor" | "proxy" | "self" | "source" | "target" | "victim"; if: If | null };
/** You pick a kind of creature that ships, to `summon` or `transform` into as `choice`. */
export type PickKind = { step: "pick_kind"; pick_kind: string[]; do: (ActAgain | Apply | Ask | Attack | Change | Check | Deed | Delay | Drop | EffectDamage | EffectTally | End | Gm | Group | Heal | Leave | MaxHp | Move | Pick | PickKind | PickNumber | PickWeapon | Regain | Reveal | RollValue | Save | Spend | Stabilise | Summon | Transform | UseAction)[]; challenge: string; divided_by: number; count: string; splits: boolean; size_at_most: number | null; lacks: string[]; usually: string[]; to: "actor" | "proxy" | "self" | "source" | "target" | "victim"; if: If | null };
/** You pick a number for each target in turn. */
export type PickNumber = { step: "pick_number"; pick_number: string; up_to: string; do: (ActAgain | Apply | Ask | Attack | Change | Check | Deed | Delay | Drop | EffectDamage | EffectTally | End | Gm | Group | Heal | Leave | MaxHp | Move | Pick | PickKind | PickNumber | PickWeapon | Regain | Reveal | RollValue | Save | Spend | Stabilise | Summon | Transform | UseAction)[]; in_all: string | null; to: "actor" | "proxy" | "self" | "source" | "target" | "victim"; if: If | null };
/** With no `count`, it is a list of any length. If it is `free`, any words will do. `options` is given where there are few. Otherwise they are searched for. */
export type PickQuestion = { type: "pick"; key: string; title: string; section: string; hint: string; first: boolean; new: boolean; picked: Option[]; count: number | null; required: boolean; repeats: boolean; free: boolean; options: Option[] | null };
/** You pick one of the target's weapons, which `chosen_weapon` then tests for. */
export type PickWeapon = { step: "pick_weapon"; pick_weapon: If; do: (ActAgain | Apply | Ask | Attack | Change | Check | Deed | Delay | Drop | EffectDamage | EffectTally | End | Gm | Group | Heal | Leave | MaxHp | Move | Pick | PickKind | PickNumber | PickWeapon | Regain | Reveal | RollValue | Save | Spend | Stabilise | Summon | Transform | UseAction)[]; to: "actor" | "proxy" | "self" | "source" | "target" | "victim"; if: If | null };
/** The GM or a player points at a place on the board. It is not logged. */
export type Ping = { type: "ping"; id: string; encounter: string; place: [number, number] | string };
/** One that is `secret` would have given something away, so only the GM is sent it. */
export type Pinged = { type: "pinged"; encounter: string; by: Actor; place: [number, number] | string; secret: boolean };
export type PlaceField = { kind: "place"; name: string; label: string; default: [number, number] | string; area: Area | null };
/** A roll to hit for damage. It has a reach, a range, or both when it can be thrown. A `spell` attack is magical, and no weapon attack. */
export type PlainAttack = { name: string; bonus: number; damage: string; damage_type: string | null; extra_damage: Damage[]; reach_ft: number | null; range_ft: number | null; long_range_ft: number | null; spell: boolean };
/** Add an encounter from an `open` command, and seat any player whom it names. With `keep_party`, the table's party in that game takes the place of `opening`'s. */
export type Prepare = { type: "prepare"; opening: unknown; keep_party?: boolean; switch?: boolean };
/** What a sheet needs in order to name a feature. */
export type Prerequisites = { level: number; has: string[]; classes: string[] };
/** The seats that are connected, for the GM and the players. */
export type Present = { type: "present"; seats: string[]; spectators: number };
/** For the GM: what is in a file that this socket has uploaded. `scale` is for a picture. */
export type PreviewFile = { type: "preview_file"; file: string; scale?: Scale };
/** This socket's latest forecast, from commit `seq`. `trouble` says why it ended early. If it is to stop by itself, `wanted` is a guess until it does. */
export type Progress = { running: boolean; seq: number; played: number; wanted: number; outlook: Outlook | null; trouble: string; dials: Dial[] };
/** The GM turns every page to a commit, or with none back to the present. `line` counts among those of the commit that this seat reads. Each page opens its Why. */
export type Pull = { type: "pull"; id: string; encounter: string; at: number | null; line?: number | null };
/** The page should recall this commit, or with none return to the present. The latest is sent `again` to whoever joins. */
export type Pulled = { type: "pulled"; encounter: string; at: number | null; line: number | null; again: boolean };
/** Take an encounter off the list, or bring it back. Nothing is deleted. */
export type PutAway = { type: "put_away"; encounter: string; away?: boolean };
export type PutBack = { type: "put_back"; id: string };
/** `picture` is a `data:` URL. */
export type QrCode = { type: "qr_code"; picture: string };
export type Query = AdoptCreature | BuildSheet | CheckEntry | DownloadLibrary | ExplainFile | FillIn | GetEditor | GetEntry | GetForms | GetHouseRules | GetSheet | ListPacks | ListRemoved | ListRules | MusterFile | PreviewFile | PutBack | RemoveRule | SaveCombatant | SaveEntry | SaveFight | SearchBestiary | SearchOptions | SetOptions | ShelveFile | SwitchRule | TakeDown | TryEntry | Unshelve;
/** An open prompt. Each reply is an offer whose command names this id. */
export type Question = { id: string; combatant: string | null; text: string; default: string; rule: string; holds: boolean };
/** Ask for part of a listed backup, from `offset` bytes into it. */
export type ReadBackup = { type: "read_backup"; id: string; name: string; made_ms: number; offset: number };
/** Health in numbers, in words alone, or neither while it is out of view. */
export type Reading = [number, number, number | null, number | null, string];
/** Ask what this seat saw at a commit. The GM may name another seat. */
export type Recall = { type: "recall"; id: string; encounter: string; at: number; seat?: string | null };
export type Recalled = { type: "recalled"; id: string; view: View; lines: Line[]; walks: Walk[] };
/** The live timeline. Only the first part has the `view` that the patches start from. `pictures` has each portrait and tile that the part shows, with the picture to draw for it. That may be a tile which is revealed further, as fog lies over it. */
export type Reel = { type: "reel"; view: View | null; unit: string; stills: Still[]; rules: { [key: string]: RuleText }; more_after: number | null; pictures: { [key: string]: string }; icons: string[] };
/** With no id, it answers a frame that had none that could be read. */
export type Refused = { type: "refused"; id: string | null; reason: "illegal" | "malformed" | "not_found" | "out_of_turn" | "ruleset_failed" | "stale" | "too_fast" | "too_large" | "unauthorised" | "unavailable" | "unknown"; message: string };
/** Something given back to a pool. */
export type Regain = { step: "regain"; regain: string; amount: string; grows: boolean; to: "actor" | "proxy" | "self" | "source" | "target" | "victim"; if: If | null };
/** For the GM. Fights keep their copies. */
export type RemoveRule = { type: "remove_rule"; kind: "action" | "class" | "condition" | "feature" | "house_rule" | "item" | "race" | "spell" | "trait"; name: string };
/** If it `was_replaced`, to put it back removes what now has its name. */
export type RemovedEntry = { id: string; name: string; kind: "action" | "class" | "condition" | "creature" | "feature" | "house_rule" | "item" | "pack" | "race" | "spell" | "trait"; was_replaced: boolean };
export type RemovedListed = { type: "removed_listed"; entries: RemovedEntry[] };
/** Give an encounter another title in the table's list, or with none rename the table. */
export type Rename = { type: "rename"; title: string; encounter?: string | null };
export type Report = { type: "report"; title: string; unit: string; time: number; tallies: Tally[]; luck: Luck[]; markdown: string; turning_points: TurningPoint[] };
export type ReportFight = { type: "report" };
/** A wave that has yet to arrive, and the names of those in it. */
export type Reserve = { name: string; members: string[] };
/** Add the encounter whose log this socket has uploaded, in so many `commits`. The rest say how a table listed it when it was saved. A `draft` never goes live. */
export type Restore = { type: "restore"; commits: number; switch?: boolean; title?: string | null; draft?: boolean; keep_party?: boolean };
/** A marker, with the first `lines` of the `total` that it took back, or brought back. `asked_by` is the player whose request it granted. */
export type Retraction = { seq: number; at_ms: number; how: "redo" | "rewind" | "undo"; to: number; seat: string; reason: string; fresh_dice: boolean; lines: Line[]; total: number; asked_by: string | null };
/** Oldest first. */
export type Retractions = { type: "retractions"; retractions: Retraction[]; earlier: number | null };
/** An end to hiding. */
export type Reveal = { step: "reveal"; reveal: boolean; to: "actor" | "proxy" | "self" | "source" | "target" | "victim"; if: If | null };
/** Give a fight fresh dice if any of its rolls cannot be verified yet, as before archiving. */
export type RevealKey = { type: "reveal_key"; encounter: string };
/** End a seat's link, and give the seat a new one. */
export type Revoke = { type: "revoke"; seat: string };
/** Dice whose result later steps can use. */
export type RollValue = { step: "roll"; roll: string; as: string; to: "actor" | "proxy" | "self" | "source" | "target" | "victim"; if: If | null };
export type Row = { label: string; text: string };
export type RuleText = { title: string; text: string; origins: string[] };
export type RulesListed = { type: "rules_listed"; entries: ListedRule[]; total: number };
/** `options` is a JSON Schema. A new table starts with the first game that `is_default`. */
export type RulesetView = { id: string; title: string; options: { [key: string]: unknown }; samples: SampleView[]; is_default: boolean };
export type RulesetsListed = { type: "rulesets"; rulesets: RulesetView[] };
export type SampleView = { name: string; title: string };
/** A saving throw by each target. Its damage is rolled once for them all. */
export type Save = { step: "save"; save: "charisma" | "constitution" | "dexterity" | "intelligence" | "strength" | "wisdom"; dc: string | null; fail: (ActAgain | Apply | Ask | Attack | Change | Check | Deed | Delay | Drop | EffectDamage | EffectTally | End | Gm | Group | Heal | Leave | MaxHp | Move | Pick | PickKind | PickNumber | PickWeapon | Regain | Reveal | RollValue | Save | Spend | Stabilise | Summon | Transform | UseAction)[]; half: boolean; succeed: (ActAgain | Apply | Ask | Attack | Change | Check | Deed | Delay | Drop | EffectDamage | EffectTally | End | Gm | Group | Heal | Leave | MaxHp | Move | Pick | PickKind | PickNumber | PickWeapon | Regain | Reveal | RollValue | Save | Spend | Stabilise | Summon | Transform | UseAction)[]; advantage_if: If | null; disadvantage_if: If | null; to: "actor" | "proxy" | "self" | "source" | "target" | "victim"; if: If | null };
/** Something that its targets save against, such as a breath. With no area it has one target, within `range_ft` or else within reach. A burst with no range is centred on the creature. `recharge` is the lowest face of a d6 that brings it back. */
export type SaveAbility = { name: string; ability: "charisma" | "constitution" | "dexterity" | "intelligence" | "strength" | "wisdom"; dc: number; damage: Damage[]; half_on_save: boolean; area: Spread | null; range_ft: number | null; condition: string | null; recharge: number | null; uses_a_day: number | null; condition_rounds: number | null };
/** For the GM: keep a combatant as a creature, unhurt. A namesake is as for `save_entry`. */
export type SaveCombatant = { type: "save_combatant"; combatant: string; name: string; replace?: boolean };
/** For the GM: keep an entry, in place of the one that `was` being edited. Any other namesake in the table's library refuses it as `stale`, unless told to `replace` it. */
export type SaveEntry = { type: "save_entry"; kind: "action" | "class" | "condition" | "creature" | "feature" | "house_rule" | "item" | "race" | "spell" | "trait"; entry: { [key: string]: unknown }; was?: string | null; replace?: boolean; on?: boolean | null };
/** For the GM: the fight as it stands, or only its party, as an encounter file. */
export type SaveFight = { type: "save_fight"; party_only?: boolean };
/** `left_out` has the conditions that a file cannot hold, each as "Blessed on Bram". */
export type SavedFile = { type: "saved_file"; name: string; text: string; left_out: string[] };
/** A combatant's whole sheet, which its own game takes in place of adopting the stat block. `basis` is the stat block as it was saved, less its definitions. Edits are told by it. */
export type SavedSheet = { ruleset: string; sheet: { [key: string]: unknown }; basis: StatBlock | null };
/** How a grid lies on a plain picture, with its top left corner at the pixel (`x`, `y`). */
export type Scale = { pixels_per_square?: number | null; columns?: number | null; x?: number; y?: number };
export type Scores = { strength: number; dexterity: number; constitution: number; intelligence: number; wisdom: number; charisma: number };
/** For the GM or the host: the creatures with all these words in their names, best first. */
export type SearchBestiary = { type: "search_bestiary"; text?: string; only?: CreatureFilter | null; skip?: number; most?: number; table?: string | null };
/** For the GM or a player: the options of one question that have these words in their names. */
export type SearchOptions = { type: "search_options"; sheet?: { [key: string]: unknown } | null; before?: { [key: string]: unknown } | null; answers?: { [key: string]: string[] | number | string }; character?: string | null; question: string; text?: string; skip?: number };
/** The latest lines that hold every word of `text`, involve `combatant` and are of any `kinds`. `before` is the `earlier` of the last answer. */
export type SearchStory = { type: "search"; text?: string; combatant?: string | null; kinds?: ("condition" | "correction" | "fall" | "harm" | "heading" | "healing" | "highlight" | "rewind" | "roll" | "ruling" | "talk")[]; with_undone?: boolean; before?: number | null; limit?: number };
/** A link is the server's address, `/#`, and the token. */
export type SeatView = { name: string; role: "gm" | "player" | "spectator"; token: string | null };
/** The answer to `hello`, sent again whenever the table or the vantage changes. */
export type Seated = { type: "seated"; you: Actor; table: TableView; vantage: Vantage; sizes: Sizes };
/** What those who do not control a combatant may know of it. Though clients are sent it, it refuses unknown keys: a misspelt one would give a secret away. */
export type Secrecy = { presence: "hidden" | "shown" | "unlocated"; alias: string | null; health: "exact" | "unshown" | "words" };
/** `notes` is how many versions of the GM's notes the log holds, erased ones included. */
export type SecretsCounted = { type: "secrets"; whispers: number; notes: number; rolls: number };
export type Section = { title: string; rows: Row[] };
/** Add it to the live fight or to a draft. */
export type SendIn = { type: "send_in"; character: string; encounter: string };
export type ServerFrame = Accepted | Admitted | Answered | Arranged | BackedUp | BackupPart | BackupsListed | Collected | Consulted | Done | Exported | Foreseen | Held | Lobby | Lost | Nudged | PartyListed | Patch | Pending | Pinged | Present | Pulled | Recalled | Refused | Seated | Shared | Snapshot | Tables | Uploaded | Weighed | Welcomed;
/** Keep it out of the fights to come, or bring it back to the party. */
export type SetAside = { type: "set_aside"; character: string; aside?: boolean };
/** Set a gauge `to` the value, `add` or `subtract` it, or make it the `maximum`. */
export type SetGauge = { type: "set_gauge"; combatant: string; gauge: string; value: number; how: "add" | "maximum" | "subtract" | "to" };
/** For the GM, or the host who names a `table`: options for its new fights in one game. Those that are not given stay as they were. */
export type SetOptions = { type: "set_options"; ruleset: string; options: { [key: string]: unknown }; table?: string | null };
/** The host opens or closes a way in. What is left out stays as it is. With no `via`, the tunnel is that of the first carrier whose program is installed. */
export type Share = { type: "share"; id: string; online?: boolean | null; via?: "cloudflare" | "tailscale" | null; house?: boolean | null };
export type Shared = { type: "shared"; id: string; sharing: SharingView };
/** `house` is the address on the home network, while that is let in. Where the way in was settled as the server started, `online_fixed` or `house_fixed` says how. */
export type SharingView = { carriers: CarrierView[]; tunnel: TunnelView | null; house: string | null; online_fixed: string | null; house_fixed: string | null };
/** For the GM or the host: put an uploaded pack, or a file's creatures, in their own library. A `dry_run` is answered or refused in the same way, and stores nothing. */
export type ShelveFile = { type: "shelve_file"; file: string; on_clash?: "keep_both" | "replace" | "skip"; dry_run?: boolean; table?: string | null };
/** The library now has any `pack`, and `count` of the file's creatures, some `renamed`. `skipped` counts those whose names were taken, and `unread` lists the file's bad records. */
export type Shelved = { type: "shelved"; count: number; renamed: KeptAs[]; replaced: number; skipped: number; pack: string | null; unread: Skipped[] };
/** How a gauge or tag stood after a commit. With neither it was gone, or not `in_view`. */
export type Shift = { seq: number; time: number; in_view: boolean; meter: Meter | null; tag: Tag | null; lines: Line[] };
/** A creature in a file. One that was saved from a fight has no stat block to `glance` at. Its `namesake` is a different creature that has its name in the table's library. `record` is for `explain_file`. */
export type Sighting = { name: string; count: number; side: "foes" | "party"; glance: Glance | null; warning: string | null; namesake: Glance | null; record: number | null };
/** The most that this socket may send: in a frame, with an opening, and as a whole upload. */
export type Sizes = { frame_bytes: number; opening_bytes: number; picture_bytes: number; file_bytes: number };
/** A record that could not be read. Its `place` is such as "line 4", and it may lack a name. */
export type Skipped = { place: string; name: string; reason: string };
/** The whole view and the latest lines, in place of whatever the client held. */
export type Snapshot = { type: "snapshot"; cursor: Cursor; view: View; lines: Line[] };
/** Something taken from a pool. In an amount, `rage_left` is what the pool Rage holds. */
export type Spend = { step: "spend"; spend: string; amount: string; to: "actor" | "proxy" | "self" | "source" | "target" | "victim"; if: If | null };
/** An operation of RFC 6902. */
export type Splice = ["add" | "remove" | "replace", string, unknown];
/** `size_ft` is a burst's radius, or the length of a cone or line. `width_ft` is a line's. */
export type Spread = { shape: "burst" | "cone" | "line"; size_ft: number; width_ft: number };
/** An end to dying, in a game that has it. The creature stays down. */
export type Stabilise = { step: "stabilise"; stabilise: boolean; to: "actor" | "proxy" | "self" | "source" | "target" | "victim"; if: If | null };
/** From the encounter as it stands now. It takes the place of this socket's last. With no `runs` it stops when its intervals are narrow enough. */
export type StartForecast = { type: "start"; encounter: string; runs?: number | null; seed?: number; against?: Variation | null };
/** A monster, or with any `classes` a character. `multiattack` names one attack for each blow of the sequence. `weapons`, `spells` and `trained_skills` are bare names, as people type them. `hp` is the maximum. `features` names its definitions, and `definitions` holds those that are its own. `speeds` and `senses` are in feet. `ac` includes what its `items` add. `without` names the usual picks of its class that a character did not choose. */
export type StatBlock = { name: string; hp: number; ac: number; attacks: PlainAttack[]; multiattack: string[]; scores: Scores; proficiency: number; speed_ft: number; size: number; armour: string[]; saves: { [key: string]: number }; skills: { [key: string]: number }; resistances: string[]; immunities: string[]; vulnerabilities: string[]; condition_immunities: string[]; traits: Trait[]; save_abilities: SaveAbility[]; classes: ClassLevels[]; weapons: string[]; spells: string[]; trained_skills: string[]; initiative: number | null; current_hp: number | null; creature_type: string; features: string[]; definitions: Definition[]; challenge: number | null; size_name: "gargantuan" | "huge" | "large" | "medium" | "small" | "tiny" | null; speeds: { [key: string]: number }; hovers: boolean; senses: { [key: string]: number }; casting: Casting | null; saved: SavedSheet | null; items: string[]; without: string[]; icon: string };
/** Of two packs with one name, the later counts. `options` are the table's, by ruleset. */
export type StatBlocks = { type: "stat_blocks"; creatures: StatBlock[]; packs: Pack[]; options: { [key: string]: { [key: string]: unknown } } };
/** One commit that the public saw. Only one with lines says what set it going. */
export type Still = [number, Splice[], Line[], Impetus | null, Walk[]];
export type StopAsking = { type: "stop_asking"; id: string };
export type StopForecast = { type: "stop" };
/** The parts, joined with nothing between them, are one document. */
export type StoryPart = { type: "story"; markdown: string; more_after: number | null };
/** `roller` is the combatant who threw its dice, if one did and this seat can see them. */
export type Sum = { label: string; total: Total; roller: string | null };
/** Creatures that join your side where you aimed, and leave when the effect ends. */
export type Summon = { step: "summon"; summon: string; count: string; hp: string | null; turns_hostile: boolean; at_most: string | null; anchors: boolean; then: (ActAgain | Apply | Ask | Attack | Change | Check | Deed | Delay | Drop | EffectDamage | EffectTally | End | Gm | Group | Heal | Leave | MaxHp | Move | Pick | PickKind | PickNumber | PickWeapon | Regain | Reveal | RollValue | Save | Spend | Stabilise | Summon | Transform | UseAction)[]; to: "actor" | "proxy" | "self" | "source" | "target" | "victim"; if: If | null };
/** `row` counts from 0 in `creatures_found`. */
export type Summons = { row: number; side: "foes" | "party" };
/** Lead everyone to an encounter. A draft starts as a new one, and is itself put away. */
export type Switch = { type: "switch"; encounter: string };
/** For the GM: turn a kept rule on or off, or with `pack` all the house rules of a pack. */
export type SwitchRule = { type: "switch_rule"; name: string; on: boolean; pack?: boolean };
export type TableCommand = Admit | AllowPhysicalDice | DelaySpectators | Delete | Draft | Duplicate | EndInvitation | Enlist | Fork | Invite | IssueInvitation | OpenRecord | Prepare | PutAway | Rename | Restore | RevealKey | Revoke | Switch | TurnAway | Unseat;
/** Only the GM and the host are shown tokens, every encounter, `invitation` and `address`. That is where guests reach this server, if the host has said: links should start with it. Only they are shown `player_edits`, which counts the players' changes to the party. */
export type TableView = { id: string; name: string; live: string | null; physical_dice: boolean; seats: SeatView[]; encounters: EncounterView[]; delay_s: number; address: string | null; player_edits: number; invitation: InvitationView | null };
/** Every table for `list_tables`, or the one that `found` or `manage` changed. */
export type Tables = { type: "tables"; id: string; tables: TableView[] };
/** A condition has one, whose `note` says how long it lasts and whose `text` is its rule. */
export type Tag = { label: string; note: string; text: string; icon: string };
/** For the GM or the host: those of these creatures that either library has, and its packs. */
export type TakeDown = { type: "take_down"; names: string[]; table?: string | null };
/** Blows count in full, even past the last point of health, unless the GM corrects them. */
export type Tally = { combatant: string; name: string; side: "foes" | "party"; dealt: number; taken: number; health: Curve[] };
/** Whom an action may be aimed at. */
export type Targets = { count: string; apart_ft: number | null; from_first_ft: number | null; if: Who | null };
/** A common shape of rule, and the kinds of entry that it suits. */
export type Template = { title: string; kinds: ("action" | "class" | "condition" | "creature" | "feature" | "house_rule" | "item" | "race" | "spell" | "trait")[]; entry: { [key: string]: unknown } };
/** One part of a sum: the rule that adds it, the commit that caused it, the dice behind it. */
export type Term = { label: string; value: number; rule: string; seq: number | null; dice: Die[] };
export type TextField = { kind: "text"; name: string; label: string; default: string; suggestions: string[]; multiline: boolean };
/** The dice that decided something, and the number to beat if this seat may know it. */
export type Throw = { sides: "F" | number; faces: number[]; total: number; dropped?: number[]; against?: number | null; against_label?: string };
export type Throws = { purpose: string; sides: "F" | number; count: number; mean: number; expected: number; better_low: boolean };
/** The revealed part of a grid's picture, over `side` by `side` squares from square (`x`, `y`). It is served at `pictures/` and its `picture`, and is transparent wherever there is fog. */
export type Tile = { x: number; y: number; side: number; picture: string };
/** Entries are in the order that they will happen. A period means a live pace. */
export type Timeline = { now: number; label: string; entries: Entry[]; period_ms: number | null; expiries: Expiry[] };
/** A computed number. Its terms always add up to its value. */
export type Total = { value: number; terms: Term[] };
/** Oldest first. */
export type Trace = { type: "trace"; shifts: Shift[]; earlier: number | null };
/** The latest starts and ends of a condition, or of any other tag on a card. */
export type TraceCondition = { type: "condition"; combatant: string; name: string; before?: number | null; limit?: number };
/** The latest changes to a gauge, on the live timeline. */
export type TraceGauge = { type: "gauge"; combatant: string; gauge: string; before?: number | null; limit?: number };
/** Something that the GM plays by hand. */
export type Trait = { name: string; text: string };
/** Another creature's shape and HP, until those run out or `shape` is ended. */
export type Transform = { step: "transform"; transform: string; keeps_mind: boolean; keeps_scores: boolean; keeps_hp: boolean; hp_at_most: string | null; then: (ActAgain | Apply | Ask | Attack | Change | Check | Deed | Delay | Drop | EffectDamage | EffectTally | End | Gm | Group | Heal | Leave | MaxHp | Move | Pick | PickKind | PickNumber | PickWeapon | Regain | Reveal | RollValue | Save | Spend | Stabilise | Summon | Transform | UseAction)[]; to: "actor" | "proxy" | "self" | "source" | "target" | "victim"; if: If | null };
/** Steps that are done when something happens. Their target is the other creature in it. */
export type Trigger = { on: ("after_hit" | "attack" | "attack_rolled" | "attacked" | "begins" | "check" | "check_rolled" | "critical_hit" | "damage_dealt" | "damage_rolled" | "damaged" | "ends" | "enters" | "falls" | "fight_start" | "healed" | "hit" | "kill" | "long_rest" | "miss" | "moves" | "rest" | "save" | "save_failed" | "save_passed" | "save_rolled" | "targeted" | "touched" | "turn_end" | "turn_start" | "use" | "used" | "was_attacked" | "was_hit" | "was_missed" | "would_be_hit" | "would_die" | "would_fail_save" | "would_fall" | "would_miss" | "would_take_damage")[]; do: (ActAgain | Apply | Ask | Attack | Change | Check | Deed | Delay | Drop | EffectDamage | EffectTally | End | Gm | Group | Heal | Leave | MaxHp | Move | Pick | PickKind | PickNumber | PickWeapon | Regain | Reveal | RollValue | Save | Spend | Stabilise | Summon | Transform | UseAction)[]; of: "ally" | "anyone" | "foe" | "self"; if: If | null; optional: boolean; reaction: boolean; bonus: boolean; once_a_turn: boolean; first_chance: boolean; once_a_casting: boolean; free: boolean; while_down: boolean };
/** For the GM: play an entry on dummies, in the game that is in play. Nothing is stored. */
export type TryEntry = { type: "try_entry"; kind: "action" | "class" | "condition" | "creature" | "feature" | "house_rule" | "item" | "race" | "spell" | "trait"; entry: { [key: string]: unknown }; seed?: number };
/** One that is `down` is being tried again, and keeps its `address` while that may come back. `approval_page` is where the carrier wants the host to allow it. */
export type TunnelView = { carrier: "cloudflare" | "tailscale"; state: "down" | "starting" | "up"; address: string | null; problem: string | null; approval_page: string | null };
export type TurnAway = { type: "turn_away"; request: string };
/** An action that did much to decide the fight, from its `first` commit to its `last`. `text` is the line that tells of it, and `results` are the lines of the most that came of it. */
export type TurningPoint = { kind: "condition" | "critical" | "fall" | "harm" | "healing" | "last_fall" | "rise"; action: string; first: number; last: number; time: number; by: string | null; text: string; results: string[] };
/** An entry that the rules run in `part`, leave to the `gm`, or have only as `text`. */
export type Unplayed = { name: string; why: "gm" | "part" | "text"; combatants: string[] };
/** Take a player's seat away. Their characters stay, for the GM to hand on. */
export type Unseat = { type: "unseat"; seat: string };
/** For the GM or the host: take a creature, or a `pack`, out of their own library. Fights keep theirs. */
export type Unshelve = { type: "unshelve"; name: string; pack?: boolean; table?: string | null };
export type Unshelved = { type: "unshelved" };
/** A page of a file of `size` bytes, which this socket's errands can then name. */
export type UploadFile = { type: "upload_file"; id: string; name: string; size: number; data: string; offset?: number };
/** The lines of an exported log that follow commit `after`, for a `restore` to come. */
export type UploadLog = { type: "upload_log"; id: string; after: number; commits: string[] };
/** A picture, or with `more` a page of one. `offset` counts the bytes already sent. */
export type UploadPicture = { type: "upload_picture"; id: string; data: string; offset?: number; more?: boolean };
/** The picture is stored, and served at `pictures/` and this SHA-256. */
export type Uploaded = { type: "uploaded"; id: string; picture: string };
/** Another of your actions, as in a multiattack. */
export type UseAction = { step: "use"; use: string[]; to: "actor" | "proxy" | "self" | "source" | "target" | "victim"; if: If | null };
/** What a GM's socket follows: by default the live encounter, as the GM sees it. */
export type Vantage = { encounter?: string | null; seat?: string | null };
/** One of the ruleset's options, with a value for it. */
export type Variation = { option: string; value: boolean | number | string };
/** `marker` is the latest rewind, and `undone` the inclusive ranges of commits taken back. Only the GM's has `notes`, `reserves` and a grid's `backdrop`. The others have `tiles` of it. The GM's `seen_as` has the names under which the players have seen each combatant since Begin. Unless its game `plays_on_zones`, a board of zones is only a picture. */
export type View = { seq: number; marker: number; undone: [number, number][]; title: string; ruleset: string; phase: "ended" | "fighting" | "preparing"; roster: string[]; cards: { [key: string]: Card }; board: Grid | Zones | null; timeline: Timeline; waiting: string[]; notices: Notice[]; prompts: Question[]; offers: Offer[]; dice: Epoch; fog: Fog | null; notes: string; reserves: Reserve[]; tiles: Tile[]; seen_as: { [key: string]: string[] }; zones: ZoneOnMap[]; house_rules: Row[]; plays_on_zones: boolean };
/** Those who moved at once, `after` so many of this seat's lines of that commit. Each path starts where its walker stood. */
export type Walk = { seq: number; after: number; paths: { [key: string]: ([number, number] | string)[] } };
/** The GM turns this socket to another encounter, or to another seat's view. */
export type Watch = { type: "watch"; id: string; vantage?: Vantage };
/** Ask for the exact odds of commands, without sending them. */
export type Weigh = { type: "weigh"; id: string; encounter: string; commands: unknown[] };
/** For each command in order, the rolls that would decide it, as things stood at `seq`. */
export type Weighed = { type: "weighed"; id: string; seq: number; odds: Odds[][]; catches: (Catch | null)[] };
/** The answer to `host_hello`. */
export type Welcomed = { type: "welcomed"; sizes: Sizes };
/** A test of one creature. */
export type Who = { side: "ally" | "foe" | null; other: boolean; is_source: boolean; has: string[]; has_from_you: string[]; gave_you: string[]; lacks: string[]; lacks_from_you: string[]; creature_type: string[]; not_creature_type: string[]; size_at_most: number | null; challenge_at_most: number | null; hp_at_most: string | null; hp_at_least: string | null; hurt: boolean | null; down: boolean | null; dead: boolean | null; dead_within: string | null; immune_to: string[]; score_at_most: { [key: string]: number }; can: ("act" | "approach" | "attack" | "be_moved" | "cast" | "change_shape" | "concentrate" | "gain_temporary_hp" | "harm" | "heal" | "hear" | "move" | "react" | "see" | "see_source" | "speak" | "take_actions" | "take_bonus_actions" | "teleport" | "use_items")[]; within_ft: number | null; gap_at_most_ft: number | null; near_zone_ft: number | null; in_a_wall: boolean | null; seen: boolean | null; sees_you: boolean | null; light: ("bright" | "dark" | "dim")[]; beyond_ft: string | null };
/** What lies behind each line of one commit. */
export type Why = { type: "why"; seq: number };
/** The public story, whoever asks. `after` is the `more_after` of the last part. */
export type WriteStory = { type: "story"; after?: number };
/** A border goes both ways, whichever of its two zones lists it. */
export type Zone = { name: string; neighbours: string[] };
/** A spell's zone or an aura, and the squares of it that this seat can see. */
export type ZoneOnMap = { name: string; owner: string; boxes: [number, number, number, number][]; damage_type: string };
export type Zones = { type: "zones"; zones: Zone[] };
