"""What a listing says beside a function's code: the compiler's decisions, the profile's weights and estimated costs."""

import sqlite3
from collections import defaultdict
from dataclasses import dataclass, field
from typing import Final

from codegendb.model.paths import base_name
from codegendb.model.records import Function
from codegendb.queries.contents import stored
from codegendb.queries.contents.loader import Loader
from codegendb.queries.remarks.decisions import Decision, Subject, decisions_of
from codegendb.queries.remarks.lookup import Records
from codegendb.queries.text.wording import short_name

_OUTCOMES: Final = {
    (Subject.LOOP, True): "vectorised",
    (Subject.LOOP, False): "not vectorised",
    (Subject.BLOCK, True): "vectorised",
    (Subject.CALL, True): "inlined",
    (Subject.CALL, False): "not inlined",
    (Subject.UNROLLING, True): "unrolled",
    (Subject.SPILLS, True): "in all",
    (Subject.LOOP_SPILLS, True): "spilled",
}


@dataclass(frozen=True)
class Annotations:
    at_loops: dict[int, list[str]] = field(default_factory=dict)  # by the header's block
    at_instructions: dict[int, list[str]] = field(default_factory=dict)  # by idx
    elsewhere: list[str] = field(default_factory=list)  # remarks whose loop or call is not to be found
    heat: dict[int, float] = field(default_factory=dict)  # each block's share of the profile
    profile: str | None = None  # the one in which the function weighs most


def annotations_of(connection: sqlite3.Connection, function_id: int) -> Annotations:
    profile, heat = _heat(connection, function_id)
    found = Annotations(defaultdict(list), defaultdict(list), [], heat, profile)
    query = "SELECT loop_header, cpu, cycles, note FROM main.loop_costs WHERE function_id = ? ORDER BY cpu"
    for header, cpu, cycles, note in connection.execute(query, (function_id,)):
        if cycles is None:
            found.at_loops[header].append(f"no estimate for {cpu}: it {note}")
        else:
            found.at_loops[header].append(
                f"{cycles:.1f} cycles an iteration (estimated, {cpu}{f', {note}' * bool(note)})"
            )
    query = "SELECT snapshot, file_id FROM main.functions WHERE function_id = ?"
    [(snapshot, file_id)] = connection.execute(query, (function_id,))
    if records := Records(connection, snapshot):
        function = Loader(connection).function(function_id)
        _place(connection, found, function_id, function, decisions_of(records.on(function, file_id) or []))
    return found


def _heat(connection: sqlite3.Connection, function_id: int) -> tuple[str | None, dict[int, float]]:
    rows = connection.execute(
        """SELECT s.profile, i.block, sum(s.share)
        FROM main.samples s CROSS JOIN main.instructions i USING (function_id, idx)
        WHERE s.function_id = ? AND s.is_main GROUP BY 1, 2""",
        (function_id,),
    )
    by_profile: dict[str, dict[int, float]] = defaultdict(dict)
    for profile, block, share in rows:
        by_profile[profile][block] = share
    return max(by_profile.items(), key=lambda each: sum(each[1].values()), default=(None, {}))


def _place(
    connection: sqlite3.Connection, found: Annotations, function_id: int, function: Function, decisions: list[Decision]
) -> None:
    lines = [each and (base_name(each[0]), each[1]) for each in function.sources] or [None] * len(function.shapes)
    loops: dict[object, list[int]] = defaultdict(list)
    calls: dict[object, list[tuple[int, str, str]]] = defaultdict(list)
    firsts: dict[object, int] = {}
    vector_loops = stored.loop_widths(connection, function_id)
    for header, first, count in stored.loop_blocks(connection, function_id):
        for idx in range(first, first + count):
            if function.shapes[idx].category == "branch" and header not in loops[lines[idx]]:
                loops[lines[idx]].append(header)
    for idx, shape in enumerate(function.shapes):
        firsts.setdefault(lines[idx], idx)
        if shape.call and shape.call.callee:
            calls[lines[idx]].append((idx, shape.call.callee, _shown(connection, shape.call.callee)))
    for decision in decisions:
        outcome = _OUTCOMES.get((decision.subject, decision.is_made))
        if outcome is None or decision.is_for_want_of_a_body:
            continue
        line, text = (decision.file, decision.line), f"{outcome}: {decision.why}".removesuffix(": ")
        if decision.callee is not None:
            text = f"{_shown(connection, decision.callee)} {text}"
            at = [idx for idx, symbol, name in calls[line] + calls[None] if decision.is_on_call_to(symbol, name)]
            places = [found.at_instructions[idx] for idx in at if not decision.is_made]
        elif decision.subject is Subject.BLOCK and line in firsts:
            places = [found.at_instructions[firsts[line]]]
        else:
            headers = [] if decision.subject is Subject.SPILLS else loops[line]
            if decision.subject is Subject.LOOP and decision.is_made:
                headers = [each for each in headers if each in vector_loops]
            elif decision.subject is not Subject.LOOP and len(headers) > 1:
                headers, text = headers[:1], f"{text}, in one of this line's {len(headers)} loops"
            places = [found.at_loops[header] for header in headers]
        if not places and decision.line and decision.subject is not Subject.SPILLS:
            text += f" ({decision.file}:{decision.line})"
        for texts in places or [found.elsewhere]:
            texts += [text] * (text not in texts)


def _shown(connection: sqlite3.Connection, symbol: str) -> str:
    return short_name(symbol, stored.demangled(connection, symbol))
