def test_salt_or_sodium_is_the_same_everywhere(kitchen, whydish):
    def said():
        texts = [whydish(command, "124").out for command in ("show", "explain", "healthier")]
        return " ".join(texts).lower().replace("- salt", "")

    assert "salt" in said() and "sodium" not in said()
    whydish("profile", "--sodium")
    assert "sodium" in said() and "salt" not in said()
