"""Games by position, the names of openings, and diagrams."""

import random
from collections import Counter
from xml.etree import ElementTree

import pytest
from paths import DATA, SHARED
from PIL import Image

from checkers import Game, read_pdn
from checkers.explorer import GameIndex, moves_played, stored_index
from checkers.game import game_after
from checkers.opening_names import NAMES, opening_name
from checkers.pdn import Record, append_games, format_pdn, parse_pdn


def test_the_index_agrees_with_going_through_every_game(tmp_path):
    chance, records = random.Random(1), []
    for _ in range(150):
        game = Game(chance.choice([None, "B:WK32:BK1", "W:WK32:BK1"]))
        while game.legal_moves() and chance.random() < 0.9:
            game.push(chance.choice(game.legal_moves()[:3]))
        records.append(Record.from_game(game, {"Result": chance.choice(["1-0", "0-1", "*"])}))
    append_games(tmp_path / "games.pdn", records)
    index = stored_index(tmp_path / "games.pdn")
    paths = [[each.game.rewound(n).fen() for n in range(each.end.ply + 1)] for each in records]
    for record in records[:60]:
        game = record.game.rewound(chance.randrange(7))
        places = [place for place, path in enumerate(paths) if game.fen() in path]
        played = {
            (place, move)
            for place in places
            for fen, move in zip(paths[place], records[place].game.moves, strict=False)
            if fen == game.fen()
        }
        assert index.games_at(game).tolist() == places
        found = moves_played([index], game)
        assert {each.move: each.games for each in found} == Counter(move for _, move in played)
        assert sum(each.red_won for each in found) == sum(
            records[place].result == "0-1" for place, _ in played
        )


def test_a_changed_file_or_a_damaged_index_is_read_again(tmp_path, monkeypatch):
    monkeypatch.setattr("checkers.explorer.cache_dir", lambda: tmp_path)
    (path := tmp_path / "games.pdn").write_text("11-15 1-0")
    stored_index(path)
    assert len(stored_index(path, read=pytest.fail).spans) == 1
    append_games(path, parse_pdn("9-13 0-1"))
    assert len(stored_index(path).spans) == 2
    (visits,) = tmp_path.rglob("visits.npy")
    visits.write_bytes(visits.read_bytes()[:-5])
    assert stored_index(path).games_at(Game()).tolist() == [0, 1]


FILES = [*DATA.rglob("*.pdn"), *SHARED.glob("*/*.pdn")]


@pytest.mark.parametrize("path", FILES, ids=lambda path: path.name)
def test_a_game_from_the_index_is_the_game_of_the_file(path):
    records = read_pdn(path)
    index = GameIndex.of(records)
    for place, record in enumerate(records):
        again = index.record(place)
        assert (format_pdn(again), again.error) == (format_pdn(record), record.error)


@pytest.mark.skipif(not SHARED.exists(), reason="other people's games are not in the project")
def test_transpositions_are_found_in_a_real_collection():
    index = stored_index(SHARED / "pdn" / "tinsley.pdn")
    assert len(index.games_at(game_after("11-15 24-20 8-11 28-24 3-8"))) == 14


def test_every_opening_has_its_own_name_in_any_order_of_moves():
    assert all(opening_name(game_after(moves)).startswith(name) for moves, name in NAMES.items())
    assert opening_name(game_after("11-15 22-17 8-11 23-19 11-16")).startswith("Glasgow")
    assert opening_name(Game("B:WK32:BK1")) == ""


def test_a_diagram_is_the_same_picture_as_png_and_as_svg(tmp_path):
    diagram = Game("B:W18,K32:B14").diagram()
    for name in ("d.svg", "d.png") * 2:
        diagram.save(tmp_path / name)
    discs = ElementTree.parse(tmp_path / "d.svg").findall("{*}circle")
    assert [each.get("fill") for each in discs] == ["#24262c", "#ee644c", "#ee644c"]
    with Image.open(tmp_path / "d.png") as image:
        for disc in discs:
            pixel = image.getpixel((2 * int(disc.get("cx")), 2 * int(disc.get("cy")) + 22))
            assert f"#{bytes(pixel).hex()}" == disc.get("fill")
