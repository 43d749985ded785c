import pytest
from window_driver import Driver

from checkers import Game
from learner import Model, load_model, train
from learner.value.files import models_dir, user_models

BY_HAND = [1, 16, -16, 4, -4, -3, 14]


@pytest.fixture
def window():
    Model(BY_HAND).save(models_dir() / "mine.npz")
    with Driver("weights", size=(800, 600)) as driver:
        driver.settle()
        yield driver


def retype(window, field, text):
    window.click(field)
    window.press("ctrl+a")
    window.type(text)
    window.press("return")


def choice(window):
    return str(window.screen.inspection.options[0].move)


def test_it_opens_on_the_users_latest_model(window):
    assert window.shows("+16.000")
    assert window.shows("Each piece that you can take now adds 14.0.")


def test_an_edit_changes_the_choice_and_can_be_undone(window):
    window.click("Position")
    assert choice(window) == "26-22"
    bar = window.find("w₅ bar")
    window.drag(bar.center, (bar.right + 200, bar.centery))
    assert window.screen.inspection.model.weights[5] == 25
    assert choice(window) != "26-22"
    assert window.shows("best before edit")
    window.click("Undo")
    assert choice(window) == "26-22"
    assert not window.screen.inspection.edited


@pytest.mark.parametrize("text", ["−2.5", "-2,5", " -2.5 "])
def test_a_weight_can_be_typed(window, text):
    retype(window, "w₁", text)
    assert window.screen.inspection.model.weights[1] == -2.5


def test_a_weight_that_is_no_number_is_refused(window):
    for text, cause in (("many", "not a number"), ("nan", "-1000 to 1000"), ("1e9", "1000")):
        retype(window, "w₁", text)
        assert cause in window.toast
        assert not window.screen.inspection.edited


def test_a_bad_edit_loses_its_match_and_is_saved_beside_the_original(window):
    retype(window, "w₆", "-20")
    window.click("Quick match")
    window.settle()
    tally = window.screen.edit_card.match.tally
    assert tally.wins + tally.draws + tally.losses == 200
    assert window.shows("The original is stronger.")
    retype(window, "w₆", "-19")
    assert not window.shows("95% interval")

    window.click("Save as new")
    window.settle()
    assert sorted(load_model(path).weights[6] for path in user_models()) == [-19, 14]
    assert not window.screen.inspection.unsaved


def test_an_edit_is_kept_when_another_model_is_chosen(window):
    retype(window, "w₀", "7")
    window.choose("mine", "six (shipped)")
    window.settle()
    window.choose("six (shipped)", "mine, edited (not saved)")
    window.settle()
    assert window.screen.inspection.model.weights[0] == 7


def test_moves_can_be_looked_at_made_and_taken_back(window):
    window.click("Position")
    retype(window, "Paste a FEN, and press Enter", "B:W18:B14,K1")
    assert window.shows("+32.00")  # 1 + 32 - 16 + 4 - 3 + 14
    window.press("down")
    assert window.shows("The board after 14x23")
    assert window.shows("the value is exact")
    window.press("right")
    assert window.shows("there is no move to choose")
    window.press("left")
    assert window.screen.inspection.game.fen() == Game("B:W18:B14,K1").fen()
    retype(window, "Paste a FEN, and press Enter", "B:W99:B1")
    assert "99" in window.toast
    window.click("Random")
    assert len(window.screen.inspection.options) > 2
    window.click("Set up…")
    window.click("Opening")
    window.click("Use position")
    assert window.screen.inspection.game.fen() == Game().fen()


def test_the_position_comes_from_the_game_on_the_play_screen(window):
    window.show("play", fen="B:W18,30:B1,2", model="six")
    window.press("ctrl+3", "2")
    window.click("My game")
    assert window.screen.inspection.game.fen() == Game("B:W18,30:B1,2").fen()


def test_a_model_in_memory_can_be_inspected_and_saved(window):
    model = train(games=20)
    window.show("weights", model=model, label="Run 1")
    window.settle()
    assert window.shows("Run 1 (not saved)")
    window.press("ctrl+s")
    window.settle()
    assert load_model(user_models()[0]).weights.tolist() == model.weights.tolist()
    assert not any("not saved" in entry.name for entry in window.screen.models.entries)


def test_a_newly_saved_model_is_shown_on_return(window):
    Model([5] * 7).save(models_dir() / "newer.npz")
    window.show("weights")
    window.settle()
    assert window.screen.inspection.entry.name == "newer"


def test_a_damaged_model_is_named_and_the_others_still_open():
    models_dir().mkdir(parents=True)
    (models_dir() / "broken.npz").write_text("no model")
    with Driver("weights") as window:
        window.settle()
        assert window.shows("damaged")
        window.choose("Choose a model", "six (shipped)")
        window.settle()
        window.click("Compare")
        window.wait_until(lambda: window.shows("Cannot be opened"))
    assert (models_dir() / "broken.npz").read_text() == "no model"


def test_two_models_stand_side_by_side(window):
    window.click("Compare")
    window.settle()
    assert window.shows("Model A mine Model B six (shipped)")
    assert window.shows(f"+16.000 {load_model('six').weights[1]:+.3f}")
    window.click([region for region in window.ui.regions if region.label == "B"][1].rect.center)
    window.settle()
    assert window.shows("Model A mine Model B patterns (shipped)")


def test_a_bad_estimate_can_be_opened_beside_its_true_value(window):
    window.click("True V")
    window.wait_until(lambda: window.shows("The error of zero weights"), seconds=180)
    window.click("5 pieces")
    window.settle()
    assert len(window.screen.inspection.shown.position.pieces) == 5
    assert window.shows("The endgame tables know the true V")


def test_patterns_are_shown_in_pictures(window):
    window.choose("mine", "patterns (shipped)")
    window.wait_until(lambda: window.shows("What a king is worth on each square"), seconds=180)
    window.click("Patterns")
    window.choose("All nine windows", "Window 5")
    captions = [text for text in window.texts() if text.startswith("window")]
    assert len(captions) == 10
    assert all(text.startswith("window 5,") for text in captions)
    window.click("Position")
    assert window.shows("The nine windows")
    assert not window.shows("A capture is pending")
    retype(window, "Paste a FEN, and press Enter", "B:W18,30,31:B14,1,2")
    assert window.shows("A capture is pending")
