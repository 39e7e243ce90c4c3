"""Plays OpenSpiel's MCTS bot as seat 2 against `expert`: openspiel_player.py ADDRESS GAMES."""

import json
import os
import sys
import urllib.request
from typing import Any

import pyspiel  # type: ignore[import-not-found]

SIDE = 8
SIMULATIONS = 1000
# In the order of OpenSpiel's action numbers.
EDGES = [
    {"orientation": orientation, "row": row, "col": col}
    for orientation, rows, cols in [("h", SIDE + 1, SIDE), ("v", SIDE, SIDE + 1)]
    for row in range(rows)
    for col in range(cols)
]


def call(path: str, body: object = None, known_version: int = 0) -> Any:
    request = urllib.request.Request(
        f"{sys.argv[1]}/v1/games{path}",
        data=None if body is None else json.dumps(body).encode(),
        headers={
            "Authorization": f"Bearer {os.environ['KEY']}",
            "If-None-Match": f'"{known_version}"',
        },
    )
    with urllib.request.build_opener(urllib.request.ProxyHandler({})).open(request) as response:
        return json.load(response)


def play(number: int) -> None:
    rules = pyspiel.load_game(f"dots_and_boxes(num_rows={SIDE},num_cols={SIDE})")
    rollouts = pyspiel.RandomRolloutEvaluator(1, number)
    # Exploration constant 2, up to 1000 MB, solving what it can, quietly.
    bot = pyspiel.MCTSBot(rules, rollouts, 2.0, SIMULATIONS, 1000, True, number, False)
    state = rules.new_initial_state()
    game = call("", {"seats": [{"bot": "expert"}, {}], "first_seat": 1 + number % 2})
    path = f"/{game['id']}"
    while game["status"] == "active":
        if game["turn"] == 1:
            game = call(f"{path}?wait=60", known_version=game["version"])
            continue
        for move in call(f"{path}/moves?after={len(state.history())}")["data"]:
            state.apply_action(EDGES.index(move["edge"]))
        game = call(f"{path}/moves", {"seat": 2, "edge": EDGES[bot.step(state)]})["game"]


for game_number in range(int(sys.argv[2])):
    play(game_number)
