import json
from xml.etree import ElementTree

import pytest

from checkers.app.cli import main
from checkers.app.lab.choices import STREAMS


@pytest.fixture
def lab(capsys):
    def run(*arguments, games=200):
        with pytest.raises(SystemExit) as stopped:
            main(["lab", arguments[0], "--games", str(games), *map(str, arguments[1:])])
        out, err = capsys.readouterr()
        return stopped.value.code, out, err

    return run


def test_perceptron_runs_keep_within_their_bounds(lab):
    runs = json.loads(lab("perceptron", "--json", "--samples", 3000, games=400)[1])["runs"]
    assert [run["samples"] for run in runs] == [30, 300, 3000] * 2
    assert (runs[2]["separable"], runs[5]["separable"]) == (True, False)
    assert all(0 < run["mistakes"] <= run["bound"] for run in runs)
    assert runs[5]["mistakes"] > 10 * runs[2]["mistakes"]


@pytest.mark.parametrize("stream", STREAMS)
def test_each_stream_prints_every_factor_and_the_mean(lab, stream):
    code, out, _ = lab("ewma", "--stream", stream)
    assert code == 0
    assert all(name in out for name in ("LF 0 ", "LF 0.1 ", "LF 1 ", "running mean"))


def test_factors_can_be_chosen(lab):
    result = json.loads(lab("ewma", "--stream", "step", "--factor", 0.02, "--json")[1])
    (run,) = result["factors"]
    assert run["estimate"] == pytest.approx(220 - 20 * 0.98**80)
    assert result["mean"]["estimate"] == pytest.approx(216)


@pytest.mark.parametrize("topic", ["ewma", "delta", "perceptron"])
def test_the_seed_decides_the_result(lab, topic):
    first, again, other = (lab(topic, "--seed", seed) for seed in (4, 4, 5))
    assert first[0] == 0
    assert first == again != other


def test_a_diverged_line_is_still_json(lab):
    result = json.loads(lab("delta", "--rate", 1, "--json")[1])
    assert result["diverged"]
    assert result["weights"] == [None, None]


def test_plots_are_saved_and_leave_json_alone(lab, tmp_path):
    png, svg = tmp_path / "delta é.png", tmp_path / "perceptron.svg"
    assert json.loads(lab("delta", "--plot", png, "--json")[1])["samples"]
    assert png.read_bytes().startswith(b"\x89PNG")
    lab("perceptron", "--task", "material", "--features", "x1,x2", "--plot", svg)
    assert "maximum margin" in ElementTree.parse(svg).getroot().itertext()


def test_a_name_from_a_file_stays_plain_text(lab, tmp_path):
    games, plot = tmp_path / "club.pdn", tmp_path / "score.svg"
    games.write_text('[Black "\x1b[2J$a^$<b>"] [White "?"] 11-15 1-0\n\n' * 2)
    code, out, _ = lab("ewma", "--source", games, "--plot", plot)
    assert code == 0
    assert "$a^$<b>" in out
    assert "\x1b" not in out
    assert "$a^$<b>" in "".join(ElementTree.parse(plot).getroot().itertext())


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("ewma --stream step --factor 1.5", "between 0 and 1"),
        ("ewma --stream step --factor nan", "between 0 and 1"),
        ("ewma --stream dice", "one of score"),
        ("ewma --stream die --source mine", "--source goes with"),
        ("ewma --source mine", "no games of your own"),
        ("ewma --source missing.pdn", "no file missing.pdn"),
        ("ewma --source missing", "a .pdn file"),
        ("ewma --plot chart.gif", ".png or .svg"),
        ("ewma --source short.pdn", "two values"),
        ("delta --rate nan", "from 0 to 1"),
        ("delta --source short.pdn", "no mid-game position"),
        ("perceptron --source short.pdn", "at least two games"),
        ("perceptron --features x1,x1", "two of x1 to x6"),
        ("perceptron --leave-out 1", "from 0 to 0.9"),
    ],
)
def test_a_mistake_gets_a_message_with_its_cause(lab, tmp_path, monkeypatch, arguments, cause):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "short.pdn").write_text("11-15 22-18 1-0")
    code, out, err = lab(*arguments.split())
    assert (code, out) == (1, "")
    assert cause in err
