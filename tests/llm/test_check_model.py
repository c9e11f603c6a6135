import pytest
from django.core.management import CommandError, call_command

from agent.models import ModelSettings
from tests.llm.endpoint import Answer, calls, fails, says
from tests.llm.shopping import want


def test_an_endpoint_that_works(model, capsys):
    model.will(says("Take [p1]."), calls("revise", want=[want("price", "between", max=300)]))
    call_command("check_model")
    said = capsys.readouterr().out
    assert said.count("✓") == 5
    assert "reused 800 from its cache" in said


def test_a_weak_model_and_the_off_switch_are_mentioned(model, capsys):
    ModelSettings(enabled=False).save()
    model.will(says("Hi."), calls("revise", want=[want("price", "between", max=1e15)]))
    call_command("check_model")
    said = capsys.readouterr().out
    assert "! The model is switched off" in said
    assert "! It misread" in said


@pytest.mark.parametrize(
    ("answer", "advice"),
    [
        (fails(401, "Wrong key: top-secret"), "Check OPENAI_API_KEY"),
        (fails(400, "Unknown parameter"), "Unknown parameter"),
        (Answer([b"<html>"], content_type="text/html"), "ends in /v1"),
        (says("Hello."), "It called no tool"),
    ],
)
def test_what_does_not_work_is_explained(model, settings, capsys, answer, advice):
    settings.OPENAI_API_KEY, model.otherwise = "top-secret", answer
    with pytest.raises(CommandError, match="built-in reader"):
        call_command("check_model")
    said = capsys.readouterr().out
    assert advice in said
    assert "top-secret" not in said


def test_with_no_model_set():
    with pytest.raises(CommandError, match="Set AGENT_MODEL"):
        call_command("check_model")
