import io
import json
import zipfile
from types import SimpleNamespace

import pytest
from msgspec.structs import replace

from store.readers import ReadOptions, read_paths
from store.records import Rating, Recipe, Skipped


@pytest.fixture
def write(tmp_path):
    """Writes text, bytes or a JSON value to a file."""

    def write(name, content):
        if not isinstance(content, str | bytes):
            content = json.dumps(content)
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    return write


@pytest.fixture(scope="session")
def read():
    def read(*paths, **options):
        records = list(read_paths(paths, ReadOptions(**options)))
        records = [replace(r, file="") if isinstance(r, Recipe) else r for r in records]
        kinds = {"recipes": Recipe, "ratings": Rating, "skipped": Skipped}
        return SimpleNamespace(
            **{name: [r for r in records if isinstance(r, kind)] for name, kind in kinds.items()}
        )

    return read


@pytest.fixture
def read_one(read, write):
    def read_one(name, content):
        (recipe,) = read(write(name, content)).recipes
        return recipe

    return read_one


@pytest.fixture(scope="session")
def zipped():
    def zipped(members):
        buffer = io.BytesIO()
        with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
            for name, content in members.items():
                text = content if isinstance(content, str | bytes) else json.dumps(content)
                archive.writestr(name, text)
        return buffer.getvalue()

    return zipped


@pytest.fixture(scope="session")
def photo():
    return b"\xff\xd8\xff\xe0 the start of a JPEG"


@pytest.fixture(scope="session")
def kaggle_files():
    """Files in the shape of those in Kaggle's zip."""
    return {
        "RAW_recipes.csv": (
            "name,id,minutes,contributor_id,submitted,tags,nutrition,n_steps,steps,description,"
            "ingredients,n_ingredients\n"
            "aunt jo s  soup,7,40,1,2005-01-02,\"['easy', 'soups']\","
            '"[200.0, 10.0, 20.0, 50.0, 30.0, 25.0, 5.0]",2,'
            '"[\'add 1 / 2 the leeks , then stir\', ""don\'t boil""]","warm.\ni love it",'
            '"[\'leeks\', ""hellmann\'s mayonnaise""]",2\n'
            "toast,8,2147483647,1,2005-01-02,[],"
            "\"[0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0]\",0,[],,['bread'],1\n"
        ),
        "RAW_interactions.csv": (
            'user_id,recipe_id,date,rating,review\n1,7,2006-03-04,5,"Good.\nVery."\n'
            "2,7,2006-03-05,0,Made it\n"
        ),
        "PP_recipes.csv": 'id,i,name_tokens,ingredient_tokens\n7,0,"[1, 2]","[[3]]"\n',
        "PP_users.csv": 'u,techniques,items,n_items,ratings,n_ratings\n0,[1],[0],1,"[5.0]",1\n',
        "interactions_train.csv": "user_id,recipe_id,date,rating,u,i\n1,7,2006-03-04,5.0,0,0\n",
        "interactions_test.csv": "user_id,recipe_id,date,rating\n9,7,2006-03-04,5.0\n",
        "ingr_map.pkl": b"\x80\x03cpandas\x00\x81\x8d\xff",
        "README.md": "Use @salt{1%tsp} in a recipe.",
        "__MACOSX/._RAW_recipes.csv": b"\x00\x05\x16\x07",
    }
