"""Joining a fight, waiting in reserve where no rule or player knows, and leaving for the next."""

from collections.abc import Iterable, Sequence
from hashlib import sha256
from typing import Any

from msgspec.structs import replace

from fightlog.scene.board import Body
from fightlog.scene.board.moves.placing import nearest_fit
from fightlog.scene.checks import blaming, known, written
from fightlog.scene.evolve import is_down, sharing_a_sheet
from fightlog.scene.rules.movement import way_in
from fightlog.scene.rules.placement import Token, find_places, token_of
from fightlog.scene.rules.positions import blocks_sight, check_place, is_on
from fightlog.scene.rules.prompts import withdraw
from fightlog.scene.ruleset import AnyRuleset, EffectEngine
from fightlog.scene.state import AnyCombatant, AnyDraft, AnyFight
from fightlog.scene.stays import identified
from fightlog_schemas.base import GM
from fightlog_schemas.board import Board, Grid, Place
from fightlog_schemas.combatants import Combatant, KeptInstance, Recruit, Secrecy, Wave
from fightlog_schemas.creatures import StatBlock
from fightlog_schemas.effects.definitions import Definition
from fightlog_schemas.effects.packs import Pack
from fightlog_schemas.refusals import Refusal
from fightlog_schemas.scene_commands import Open
from fightlog_schemas.scene_events import Joined, Left, WaveHeld, WaveReleased


def add_combatants(
    ruleset: AnyRuleset,
    draft: AnyDraft,
    recruits: Sequence[Recruit[Any]],
    nonce: str,
    exactly: bool = True,
) -> None:
    """Unless they join `exactly` as given, a place that is off the board is only a wish."""
    fight = draft.state
    check_numbers(draft, len(recruits))
    for recruit in recruits if exactly else ():
        check_recruit(fight, recruit)
    places = find_places(fight.board, fight.combatants.values(), _tokens(fight, recruits))
    for index, (recruit, place) in enumerate(zip(recruits, places, strict=True)):
        # An id tells nothing of a name, or of how many have joined unseen.
        key = "c" + sha256(f"{nonce} {index}".encode()).hexdigest()[:11]
        in_sight = not (recruit.side == "foes" and blocks_sight(fight))
        _join(ruleset, draft, key, recruit, place, in_sight)


def rejoin(ruleset: AnyRuleset, draft: AnyDraft, key: str, member: Recruit[Any]) -> None:
    """One of the party joins afresh under the id that it has, and moves only if it has grown."""
    fight, place = draft.state, member.place
    if member.size > fight.combatants[key].size:
        others = (who for who in fight.combatants.values() if who.id != key)
        [place] = find_places(fight.board, others, [token_of(member)])
    _join(ruleset, draft, key, member, place, in_sight=True)


def _join(
    ruleset: AnyRuleset,
    draft: AnyDraft,
    key: str,
    recruit: Recruit[Any],
    place: Place | None,
    in_sight: bool,
) -> None:
    gauges, now = ruleset.gauges(recruit.sheet) | recruit.gauges, draft.state.now
    health = ruleset.foe_health if recruit.side == "foes" else "exact"
    combatant = Combatant(
        id=key,
        name=recruit.name,
        side=recruit.side,
        sheet=recruit.sheet,
        gauges=gauges,
        player=recruit.player,
        place=place,
        size=recruit.size,
        secrecy=recruit.secrecy or Secrecy(health=health),
        conditions=tuple(
            replace(one, seq=draft.seq, id=f"{draft.seq}-{len(draft.steps)}-{n}", began=now)
            for n, one in enumerate(recruit.held())
        ),
        down=is_down(gauges),
        in_sight=in_sight,
        portrait=recruit.portrait,
        answers=recruit.answers,
        character=recruit.character,
    )
    if ruleset.effects:
        with blaming(recruit.name):
            _add_creatures(ruleset.effects, draft, recruit.creatures)
            alike = sharing_a_sheet(combatant, draft.state)
            combatant = ruleset.effects.admit(draft, alike, recruit.definitions)
    draft.record(Joined(combatant))


def _add_creatures(engine: EffectEngine, draft: AnyDraft, brought: Sequence[StatBlock]) -> None:
    """The fight's own namesakes win."""
    packs = engine.packs_of(draft.state) if brought else ()
    had = {block.name.casefold() for pack in packs for block in pack.creatures}
    if new := tuple(block for block in brought if block.name.casefold() not in had):
        engine.add_packs(draft, [Pack("Brought along", creatures=new)])


def _tokens(fight: AnyFight, recruits: Sequence[Recruit[Any]]) -> list[Token]:
    entrance = way_in(fight, recruits)
    return [
        token_of(one if one.place or one.side == "foes" else replace(one, place=entrance))
        for one in recruits
    ]


def check_numbers(draft: AnyDraft, more: int) -> None:
    """Those in reserve count, so that a wave always has room to arrive."""
    fight = draft.state
    if len(fight.combatants) + sum(map(len, fight.waves.values())) + more > draft.limits.combatants:
        raise Refusal("too_large", f"A fight holds at most {draft.limits.combatants} combatants.")


def check_recruit(fight: AnyFight, recruit: Recruit[Any]) -> None:
    if recruit.place is not None:
        with blaming(recruit.name):
            check_place(fight.board, recruit.place, recruit.size)


def remove_combatant(draft: AnyDraft, combatant: str) -> None:
    withdraw(draft, lambda prompt: prompt.combatant == combatant)
    draft.record(Left(combatant))


def as_recruits(
    ruleset: AnyRuleset, fight: AnyFight, some: Iterable[AnyCombatant]
) -> list[Recruit[Any]]:
    """Those who can leave for another fight, or for the reserve."""
    engine = ruleset.effects
    leaving = (engine.as_it_leaves(fight, who) if engine else (who, ()) for who in some)
    return [as_recruit(*one) for one in leaving if one]


def as_recruit(who: AnyCombatant, definitions: tuple[Definition, ...] = ()) -> Recruit[Any]:
    """As it now stands: its sheet, its gauges, and the conditions that last until removed."""
    lasting = [one for one in who.conditions if one.is_lasting and not one.definition]
    return Recruit(
        name=who.name,
        side=who.side,
        sheet=who.sheet,
        player=who.player,
        place=who.place,
        size=who.size,
        secrecy=who.secrecy,
        gauges=who.gauges,
        conditions=tuple(dict.fromkeys(one.name for one in lasting)),
        portrait=who.portrait,
        definitions=definitions,
        answers=who.answers,
        instances=tuple(KeptInstance.of(one) for one in lasting if one.values),
        character=who.character,
    )


def as_opening(ruleset: AnyRuleset, fight: AnyFight) -> Open[Any, Any]:
    """The fight as the GM has arranged it, to start a new log that holds none of the arranging."""

    def on_this_map(recruit: Recruit[Any]) -> Recruit[Any]:
        has_place = recruit.place and is_on(fight.board, recruit.place, recruit.size)
        return recruit if has_place else replace(recruit, place=None)

    def with_only_its_own(recruit: Recruit[Any]) -> Recruit[Any]:
        own = (one for one in recruit.definitions if all(one not in p.definitions for p in packs))
        return replace(recruit, definitions=tuple(own))

    packs = ruleset.effects.packs_of(fight) if ruleset.effects else ()
    recruits = (*map(with_only_its_own, as_recruits(ruleset, fight, fight.combatants.values())),)
    waves = tuple(Wave(name, (*map(on_this_map, held),)) for name, held in fight.waves.items())
    scene = fight.title, fight.options, fight.board
    return Open(ruleset.id, *scene, recruits, waves, fight.notes, fight.fog, packs)


def party_of(
    ruleset: AnyRuleset, fight: AnyFight, among: Iterable[AnyCombatant] | None = None
) -> list[Recruit[Any]]:
    """The party as it leaves for the next fight, with everyone back on their own side."""
    leaving = as_recruits(ruleset, fight, fight.combatants.values() if among is None else among)
    return [carried_over(ruleset, one) for one in leaving if one.side == "party"]


def carried_over(ruleset: AnyRuleset, member: Recruit[Any]) -> Recruit[Any]:
    member = replace(member, place=None)
    return ruleset.carry_over(member) if ruleset.carry_over else member


def with_party(opening: Open[Any, Any], party: Sequence[Recruit[Any]]) -> Open[Any, Any]:
    """An opening with this party in place of its own."""
    written = [recruit for recruit in opening.recruits if recruit.side == "party"]
    foes = [recruit for recruit in opening.recruits if recruit.side == "foes"]
    party = [replace(one, definitions=not_in(opening.packs, one.definitions)) for one in party]
    return replace(opening, recruits=(*in_places_of(written, party, opening.board), *foes))


def in_places_of(
    written: Sequence[Recruit[Any]], party: Sequence[Recruit[Any]], board: Board | None
) -> list[Recruit[Any]]:
    """Each in a namesake's place, or a spare one."""
    places = {recruit.name: recruit.place for recruit in written}
    names = {member.name for member in party}
    spare = (recruit.place for recruit in written if recruit.name not in names)

    def in_place(member: Recruit[Any]) -> Recruit[Any]:
        place = places[member.name] if member.name in places else next(spare, None)
        if isinstance(place, tuple) and isinstance(board, Grid):
            # It may be larger than whoever the place was written for.
            place = nearest_fit(board, Body(*place, member.size)).square
        return replace(member, place=place)

    return [*map(in_place, party)]


def lacking(packs: Sequence[Pack], brought: Sequence[Pack]) -> tuple[Pack, ...]:
    """One pack of all that is `brought`, less what has a namesake in the fight's own `packs`."""
    had = {block.name.casefold() for pack in packs for block in pack.creatures}
    blocks = {block.name.casefold(): block for pack in brought for block in pack.creatures}
    if not (creatures := tuple(block for name, block in blocks.items() if name not in had)):
        return ()
    definitions = {one.identity: one for pack in brought for one in pack.definitions}
    return (Pack("The party's creatures", "", not_in(packs, definitions.values()), creatures),)


def not_in(packs: Iterable[Pack], carried: Iterable[Definition]) -> tuple[Definition, ...]:
    """What a party member keeps of what it brings. The packs of its new fight win."""
    given = {one.identity for pack in packs for one in pack.definitions}
    return tuple(one for one in carried if one.identity not in given)


def hold_wave(
    ruleset: AnyRuleset,
    draft: AnyDraft,
    name: str,
    recruits: Sequence[Recruit[Any]],
    combatants: Sequence[str] = (),
) -> None:
    held_back = [known(draft.state, GM, who) for who in dict.fromkeys(combatants)]
    if not (recruits or held_back):
        raise Refusal("illegal", f"The wave {name} needs somebody in it.")
    check_numbers(draft, len(recruits))
    for recruit in recruits:
        check_recruit(draft.state, recruit)
        _check_rules_of(ruleset, draft, recruit)
    leaving = as_recruits(ruleset, draft.state, (identified(draft.state, who) for who in held_back))
    for who in held_back:
        remove_combatant(draft, who.id)
    draft.record(WaveHeld(Wave(written(name), (*recruits, *leaving))))


def _check_rules_of(ruleset: AnyRuleset, draft: AnyDraft, recruit: Recruit[Any]) -> None:
    """A mistake is refused now, and not when its wave is called in mid-fight."""
    # What a commit that is being verified names may have left the library since.
    if ruleset.effects and not draft.logged:
        gauges = ruleset.gauges(recruit.sheet)
        named = recruit.name, recruit.side, recruit.sheet, gauges, recruit.player
        who = Combatant("", *named, place=None, size=recruit.size, secrecy=Secrecy())
        with blaming(recruit.name):
            ruleset.effects.admit(draft.scratch(), who, recruit.definitions)


def call_wave(ruleset: AnyRuleset, draft: AnyDraft, name: str, nonce: str) -> None:
    """The map may have changed since it was held, so each comes as near to its place as it can."""
    add_combatants(ruleset, draft, release_wave(draft, name, arrives=True), nonce, exactly=False)


def release_wave(draft: AnyDraft, name: str, arrives: bool) -> Sequence[Recruit[Any]]:
    if (recruits := draft.state.waves.get(name)) is None:
        raise Refusal("not_found", f"No wave called {name} is in reserve.")
    draft.record(WaveReleased(name, arrives))
    return recruits
