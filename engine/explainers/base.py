"""Defines what a style of explanation is made of, and the easy way to define one."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from typing import TYPE_CHECKING, Any, ClassVar, Generic, TypeVar

from engine.explainers.evidence import Cited, Evidence, StyleEvidence
from engine.explainers.narrator import Narrator, Passage
from engine.plugins import blaming
from engine.sentences.phrases import listed
from store.errors import DataError

if TYPE_CHECKING:
    from numpy.typing import ArrayLike, NDArray

    from engine.explainers.batch import Batch

Found = TypeVar("Found", bound=StyleEvidence)

_MOST_WEIGHTS = 5


class Style(ABC, Generic[Found]):
    """A style finds its own evidence, words it, and says what to call it.

    Stored lists are worded without NumPy, so a built-in style imports it only inside `find`.
    """

    name: str = ""  # for commands, exports and study files; the default is the class's name
    label: str = ""  # for screens; the default is the name
    summary: str = ""  # one sentence on how it works
    evidence: ClassVar[type[StyleEvidence]]
    templates: ClassVar[Mapping[str, str]] = {}  # its sentences, which a study may reword
    needs_crowd: ClassVar[bool] = False
    _path: str | None = None  # what makes a registered style again, or "" if nothing does

    @abstractmethod
    def find(self, batch: "Batch") -> Sequence[Found | None]:
        """Find the evidence for each case of the batch, or None where there is none."""

    @abstractmethod
    def word(self, found: Found, narrator: Narrator) -> Passage:
        """Turn evidence into sentences, and give every number that they state."""

    @abstractmethod
    def word_nothing(self, narrator: Narrator) -> str:
        """Say why there is no evidence, to someone who has likes."""


class Weight(Evidence):
    cited: Cited
    weight: float


class Weights(StyleEvidence):
    weights: list[Weight]

    @property
    def cited(self) -> list[Cited]:
        return [each.cited for each in self.weights]


class Explainer(Style[Weights]):
    """This is a style that only has to weigh a person's ratings. It cites up to five that weigh
    above 0."""

    evidence = Weights
    templates: ClassVar[Mapping[str, str]] = {
        "weights": "Among your ratings, this owes most to {recipes}.",
        "weights_none": "None of your ratings was found to speak for this.",
    }

    @abstractmethod
    def weigh(
        self, stars: "NDArray[Any]", score: "Callable[[ArrayLike], NDArray[Any]]"
    ) -> "ArrayLike":
        """Give a weight for each rating: the higher, the more that rating is the reason.

        Args:
            stars: One person's n ratings, from 1 to 5, or -1 for "cooked, no stars".
            score: Takes m rows of n other stars, where 0 is unrated, and gives the m scores of
                the recipe to explain.
        """

    def find(self, batch: "Batch") -> list[Weights | None]:
        import numpy as np

        found: list[Weights | None] = []
        for cited, (stars, score) in zip(batch.cited, batch.scorers(), strict=True):
            with blaming(type(self)):
                weights = np.asarray(self.weigh(stars, score) if len(stars) else [])
            numeric = weights.dtype.kind in "biuf"
            if weights.shape != stars.shape or not numeric or not np.isfinite(weights).all():
                name = type(self).__name__
                raise DataError(f"{name}.weigh must give one finite number for each rating.")
            order = (-weights.astype(float)).argsort(kind="stable")[:_MOST_WEIGHTS]
            top = [
                Weight(cited[at], float(f"{weights[at]:.5g}")) for at in order if weights[at] > 0
            ]
            found.append(Weights(top) if top else None)
        return found

    def word(self, found: Weights, narrator: Narrator) -> Passage:
        recipes = listed([narrator.name_and_stars(cited) for cited in found.cited])
        text = narrator.say("weights", recipes=recipes, ratings=narrator.ratings(found.cited))
        weights = [narrator.about(each.cited) | {"weight": each.weight} for each in found.weights]
        return Passage(narrator.learned(text), {"weights": weights})

    def word_nothing(self, narrator: Narrator) -> str:
        return narrator.say("weights_none")
