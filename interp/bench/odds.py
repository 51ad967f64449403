"""Answers one of the benchmark's questions with icepool, as JSON: the CPU seconds and the exact chance.

With no question, it gives the versions. It takes one question a process, since icepool remembers
what it has worked out. Only the computation is timed: not the start of Python, nor the printing.
"""

import json
import platform
import re
import sys
import time

import icepool

HARM = (0, 0, 1, 1, 1, 1, 2, 2, 2, 2, 4, 4, 4)


def total_reaches(count, sides, target):
    """Sums by doubling, which is faster than icepool's own `count @ die`."""
    total = die = icepool.d(sides)
    for bit in f"{count:b}"[1:]:
        total += total
        if bit == "1":
            total += die
    return total >= target


def best_reach(count, sides, kept, target):
    return icepool.d(sides).pool(count).highest(kept).sum() >= target


def blow(to_hit, damage):
    lands = icepool.d20 >= min(20, max(2, 20 - to_hit))
    return lands.if_else(damage.map(HARM.__getitem__), 0)


def hero_wins(hero_health, foe_health):
    """Solves each pair of healths once. A round without harm is rerolled, so no state leads to itself."""
    by_hero = blow(10, icepool.d10 + 2).simplify()
    by_foe = (2 @ blow(11, icepool.d12)).simplify()
    solved = {}

    def solve(hero, foe):
        def after(foe_loses, hero_loses):
            if foe_loses >= foe or hero_loses >= hero:
                return foe_loses >= foe
            if foe_loses == hero_loses == 0:
                return icepool.Reroll
            healths = hero - hero_loses, foe - foe_loses
            return solved[healths] if healths in solved else solve(*healths)

        solved[hero, foe] = wins = icepool.map(after, by_hero, by_foe).simplify()
        return wins

    return solve(hero_health, foe_health)


FORMS = {
    r"(\d+)d(\d+) >= (\d+)": total_reaches,
    r"(\d+)d(\d+)kh(\d+) >= (\d+)": best_reach,
    r"duel\((\d+), (\d+)\) is victory": hero_wins,
}


def answer(question):
    for form, work in FORMS.items():
        if match := re.fullmatch(form, question):
            numbers = [int(number) for number in match.groups()]
            began = time.process_time()
            chance = work(*numbers).probability(True)
            return {"seconds": time.process_time() - began, "fraction": str(chance)}
    sys.exit(f"this script has no form for {question}")


if __name__ == "__main__":
    sys.setrecursionlimit(50_000)
    sys.set_int_max_str_digits(0)
    if len(sys.argv) > 1:
        print(json.dumps(answer(sys.argv[1])))
    else:
        print(f"icepool {icepool.__version__} on Python {platform.python_version()}")
