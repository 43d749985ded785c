"""The models that there are to choose from."""

from pathlib import Path
from typing import NamedTuple

from checkers.app.text import counted
from checkers.app.weights.words import is_edited, summary
from learner.model import Model, load_model
from learner.value import SIX
from learner.value.files import model_path, new_model_path, shipped_models, user_models


class ListedModel(NamedTuple):
    name: str
    source: Path | Model
    """Its file, or the model itself if it has not been saved."""

    def load(self) -> Model:
        return self.source if isinstance(self.source, Model) else load_model(self.source)

    def describe(self) -> str:
        try:
            return summary(self.load())
        except ValueError, OSError:
            return "Cannot be opened"


def entry_for(model: str | Path | Model | None, name: str = "") -> ListedModel:
    """With no model given, the user's latest, or else the shipped `six`."""
    if isinstance(model, Model):
        # Small stages are listed side by side. A large one replaces the last.
        stage = f"After {counted(model.games, 'game')}"
        stage = stage if model.kind.names else f"{model.kind.title} in training"
        return ListedModel(f"{name or stage} (not saved)", model)
    if model is None:
        model = next(iter(user_models()), SIX.name)
    path = model_path(model)
    return ListedModel(f"{model} (shipped)" if model in shipped_models() else path.stem, path)


def save_as_new(model: Model) -> Path:
    path = new_model_path("edited " * is_edited(model) + model.settings.describe("seed"))
    model.save(path)
    return path


class ModelList:
    """The user's models, newest first, and the shipped ones, after any that were handed in."""

    def __init__(self) -> None:
        self._guests: dict[str, ListedModel] = {}
        self.entries: tuple[ListedModel, ...] = ()
        self.refresh()

    def refresh(self) -> None:
        kept = [ListedModel(path.stem, path) for path in user_models()]
        kept += map(entry_for, shipped_models())
        guests = [guest for guest in reversed(self._guests.values()) if guest not in kept]
        self.entries = (*guests, *kept)

    def add(self, entry: ListedModel) -> None:
        """List a model from memory or from another folder. It replaces one of the same name."""
        if entry not in self.entries:
            self._guests[entry.name] = entry
        self.refresh()

    def first_rival(self, entry: ListedModel, model: Model) -> ListedModel:
        """What to compare a model with until the user chooses: the shipped one of its kind."""
        shipped = entry_for(model.kind.name if model.kind.name in shipped_models() else SIX.name)
        return next(each for each in (shipped, *self.entries) if each != entry)

    def remove(self, entry: ListedModel) -> None:
        self._guests.pop(entry.name, None)
        self.refresh()
