"""Format 1 had its own kinds of pending work. Each becomes a task of the effect engine."""

from msgspec import to_builtins

from fightlog.effects import condition_step, damage_step
from fightlog.scene import Json

_ABILITIES = {"fortitude": "constitution", "reflex": "dexterity"}
_SKILLS = {"healing": "medicine", "thievery": "sleight of hand"}
_TOLD_OF_A_THREAT = "source", "target", "name", "save", "dc", "disclosure"


def from_format_1(commit: Json) -> None:
    commit["events"] = [*map(_event, commit["events"])]


def _event(event: Json) -> Json:
    match event["type"]:
        case "postponed":
            tasks = [_blow(one) if one["type"] == "blow" else _threat(one) for one in event["work"]]
            within = {"within": event.get("action")}
            return {"type": "work_left", "tasks": [task | within for task in reversed(tasks)]}
        case "resumed":
            return {"type": "work_left", "tasks": []}
        case "save_settled":
            event["threat"] = {key: event["threat"][key] for key in _TOLD_OF_A_THREAT}
        case "prompted" if "trial" in (resume := event["prompt"]["resume"]):
            waiting = {"stage": "ready", "undecided": resume.get("roll")}
            event["prompt"]["resume"] = _trial(resume["trial"]) | waiting
    return event


def _trial(trial: Json) -> Json:
    stake, who, against = trial["stake"], trial["combatant"], trial["against"]
    match stake["type"]:
        case "to_hit":
            return _blow(stake["blow"], trial["ability"] == "dexterity") | {
                "guard": stake["defense"]
            }
        case "to_defend":
            task = _blow(stake["blow"]) | {"natural": stake["attack"]["natural"]}
            task["moment"]["total"] = stake["attack"]["total"]
        case "to_endure":
            task = _blow(stake["blow"]) | {"step": {"step": "save", "save": "constitution"}}
            task["moment"]["tags"] = ["save", "constitution"]
            task["use"]["dc"] = _dc(task["weapon"]["dc"])
            task["disclosure"] = "secret_dc" if against is None else "open"
        case "to_overcome":
            task = _threat(stake["threat"]) | {"guard": stake["save"]}
            task["moment"]["reversed"] = True
        case "to_resist":
            return _threat(stake["threat"])
        case "to_pass":
            task = _check(who, stake["check"], trial["ability"], stake["dc"])
            task["disclosure"] = stake["disclosure"]
        case _:
            whom = {"patient": stake.get("patient"), "nursed": stake.get("patients")}
            return _check(who, "healing", "wisdom", against) | whom
    return task


def _blow(blow: Json, at_range: bool = False) -> Json:
    who, weapon = blow["attacker"], blow["weapon"]
    kind = "ranged" if at_range or not weapon.get("melee", True) else "melee"
    step = {"step": "attack", "attack": kind, "hit": _steps(blow)}
    task = _task(weapon["name"], who, blow["target"], step, ["attack", kind, "weapon"], "AN-14")
    return task | {"weapon": weapon, "follow_up": blow["follow_up"]}


def _threat(threat: Json) -> Json:
    ability = _ABILITIES.get(threat["save"], "wisdom")
    fail = _steps(threat, threat["damage"])
    step = {"step": "save", "save": ability, "fail": fail, "half": threat["half"]}
    tags = ["save", ability, threat["save"], f"by {threat.get('ability', 'intelligence')}"]
    task = _task(threat["name"], threat["source"], threat["target"], step, tags, "AN-2")
    task["use"]["dc"] = task["moment"]["against"] = _dc(threat["dc"])
    return task | {"disclosure": threat["disclosure"]}


def _check(who: str, check: str, ability: str, dc: int) -> Json:
    step = {"step": "check", "check": _SKILLS.get(check, check)}
    task = _task(check.title(), who, None, step, ["check", ability, step["check"]], "ALL-10")
    task["use"]["dc"] = _dc(dc)
    return task | {"disclosure": "open"}


def _task(
    name: str, actor: str | None, victim: str | None, step: Json, tags: list[str], rule: str
) -> Json:
    use = {"name": name, "owner": actor or victim, "user": actor, "rule": rule, "tags": tags[2:]}
    moment = {"actor": actor, "victim": victim, "name": name, "tags": tags}
    return {"type": "trial", "use": use, "moment": moment, "step": step}


def _steps(work: Json, damage: int = 0) -> object:
    brought = condition_step(work.get("condition"), work.get("rounds"))
    return to_builtins([*damage_step(damage), *brought])


def _dc(dc: int) -> Json:
    return {"value": dc, "terms": [{"label": "DC", "value": dc, "rule": "AN-2"}]}
