"""Holds the paper's sets of features. Its sixth, health, is the FSA score alone."""

from engine.recommenders.content import embedding, figures, foods, images, titles, words
from engine.recommenders.content.combination import Combination


class Title(Combination):
    PARTS = (
        titles.Levenshtein,
        titles.CommonSubsequence,
        titles.JaroWinkler,
        titles.Bigram,
        words.TitleTopics,
    )


class Image(Combination):
    PARTS = (
        images.Brightness,
        images.Sharpness,
        images.Contrast,
        images.Colourfulness,
        images.Entropy,
        embedding.Embedding,
    )


class Ingredients(Combination):
    PARTS = (words.IngredientWords, words.IngredientTopics, foods.FoodJaccard, foods.FoodAmounts)


class Directions(Combination):
    PARTS = (words.DirectionWords, words.DirectionTopics)


class RatingFigures(Combination):
    PARTS = (figures.RatingCount, figures.RatingAverage)


class AllContent(Combination):
    PARTS = (
        *Title.PARTS,
        *Image.PARTS,
        *Ingredients.PARTS,
        *Directions.PARTS,
        *RatingFigures.PARTS,
        figures.FSAScore,
    )
