"""A battle's likeliest verdicts, remembered for the rest of the match."""

from tfg_sim.engine.bits import copy_record
from tfg_sim.engine.compiler import inline, rule
from tfg_sim.engine.odds import list_verdicts
from tfg_sim.engine.records import Fighter, Game, State
from tfg_sim.engine.wheel import ATTACKER, DEFENDER
from tfg_sim.players.agent import KEPT_BATTLES, KEPT_VERDICTS, Agent, KnownBattle
from tfg_sim.players.outlook import NEGLIGIBLE
from tfg_sim.players.stream import mix


@inline
def _key(key: int, fighter: Fighter) -> int:
    flags = int(fighter.frozen) | int(fighter.gold) << 1 | int(fighter.guarded) << 2
    shape = fighter.piece | flags << 5 | fighter.shift << 8 | fighter.lost_attack + 1 << 16
    key = mix(key ^ (shape | fighter.defend + 1 << 22 | fighter.factor << 37))
    return mix(key ^ fighter.bonus ^ fighter.named_bonus << 32)


@rule
def _learn(g: Game, s: State, known: KnownBattle) -> None:
    odds = g.odds
    list_verdicts(g, s.fighter[ATTACKER], s.fighter[DEFENDER], s.respins, NEGLIGIBLE)
    known.size, total = min(odds.verdicts, KEPT_VERDICTS), 0.0
    for place in range(known.size):
        likeliest = 0
        for index in range(odds.verdicts):
            if odds.chance[index] > odds.chance[likeliest]:
                likeliest = index
        known.verdict[place], known.chance[place] = odds.verdict[likeliest], odds.chance[likeliest]
        total += odds.chance[likeliest]
        odds.chance[likeliest] = -1.0
    for place in range(known.size):
        known.chance[place] /= total


@inline
def recall_battle(g: Game, s: State, agent: Agent, battle: KnownBattle) -> None:
    """Fill `battle`, likeliest first, for a state that waits for its first spin."""
    key = _key(_key(mix(agent.matches << 3 | s.respins), s.fighter[ATTACKER]), s.fighter[DEFENDER])
    known = agent.known[key & KEPT_BATTLES - 1]
    if known.key != key:
        known.key = key
        _learn(g, s, known)
    copy_record(battle, known)
