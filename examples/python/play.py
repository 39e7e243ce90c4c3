"""Plays a whole game with a client generated from the OpenAPI document, and fetches its replay.

pip install openapi-python-client
openapi-python-client generate --path ../../openapi/openapi.json --meta none
python play.py [http://127.0.0.1:8080]

Set KEY to the service's API key. The generator warns that it cannot type SVG and NDJSON answers;
`sync_detailed` gives their bytes.
"""

import os
import sys
import time
import uuid

import httpx
from dotbox_client import AuthenticatedClient
from dotbox_client.api.games import create_game
from dotbox_client.api.moves import list_legal_moves, make_move
from dotbox_client.api.replays import get_replay
from dotbox_client.models import (
    BoardRequest,
    EdgeRequest,
    Game,
    GameRequest,
    LegalMoveList,
    MoveAnswer,
    MoveRequest,
    Replay,
)


class Repeating(httpx.HTTPTransport):
    """Sends a request until dotbox answers it. A proxy may answer in its place, and with HTML."""

    def handle_request(self, request: httpx.Request) -> httpx.Response:
        request.headers["Idempotency-Key"] = str(uuid.uuid4())
        while True:
            try:
                response = super().handle_request(request)
                response.read()
            except httpx.TransportError:
                time.sleep(1)
                continue
            if response.status_code not in (408, 429, 502, 503, 504):
                return response
            wait = response.headers.get("Retry-After", "")
            time.sleep(int(wait) if wait.isdigit() else 0.5)


def main(client: AuthenticatedClient) -> None:
    board = BoardRequest(box_rows=3, box_cols=3)
    game = create_game.sync(client=client, body=GameRequest(board=board))
    assert isinstance(game, Game), game

    while game.turn:
        legal = list_legal_moves.sync(game.id, client=client)
        assert isinstance(legal, LegalMoveList), legal
        edge = max(legal.data, key=lambda move: move.completes).edge
        move = MoveRequest(
            seat=game.turn, edge=EdgeRequest.from_dict(edge.to_dict()), ply=game.ply + 1
        )
        answer = make_move.sync(game.id, client=client, body=move)
        assert isinstance(answer, MoveAnswer), answer
        game = answer.game

    replay = get_replay.sync(game.id, client=client)
    assert isinstance(replay, Replay), replay
    print(f"{replay.status} after {len(replay.moves)} moves: {replay.moves[-1].scores}")


address = sys.argv[1] if len(sys.argv) > 1 else "http://127.0.0.1:8080"
options = {"transport": Repeating()}
main(AuthenticatedClient(address, os.environ["KEY"], timeout=httpx.Timeout(30), httpx_args=options))
