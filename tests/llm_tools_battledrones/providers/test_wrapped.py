from support import wrapped


def test_the_methods_of_llm_that_we_wrap_are_as_they_were():
    assert wrapped.changed_methods() == [], "Mend providers/ for this llm, and then tests/support/wrapped.py."


def test_a_method_that_has_changed_is_named(monkeypatch):
    monkeypatch.setattr(wrapped, "WRAPPED", {"llm:get_model": ("id", ""), "llm:Response.gone": ("self", "")})
    first, second = wrapped.changed_methods()
    assert first.startswith("llm:get_model now takes (name") and second == "llm:Response.gone is gone."
